package cache

// A Lazy is a part of a cached value that most runs do not need. It is decoded only when it is asked for.
// It is not safe for concurrent use.
type Lazy[T any] struct {
	Data  []byte // gob; set by Encode
	value *T
}

// NewLazy returns a Lazy that holds a value.
func NewLazy[T any](value *T) Lazy[T] { return Lazy[T]{value: value} }

// Encode readies the value for a store.
func (l *Lazy[T]) Encode() { l.Data = encode(nil, l.Get()) }

// Get returns the value, or a zero one if there is none.
func (l *Lazy[T]) Get() *T {
	var err error
	if l.value == nil && l.Data == nil {
		l.value = new(T)
	} else if l.value == nil {
		l.value, err = decode[T](l.Data)
	}
	if err != nil {
		panic(err) // this program wrote the data, and the store vouches for it
	}
	return l.value
}
