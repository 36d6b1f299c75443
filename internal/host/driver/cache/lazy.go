package cache

import (
	"bytes"
	"encoding/gob"
)

// A Lazy is a part of a cached value that most runs do not need. It is decoded only when it is asked for.
// It is not safe for concurrent use.
type Lazy[T any] struct {
	Data  []byte // gob; set by Encode
	value *T
}

// NewLazy returns a Lazy that holds a value.
func NewLazy[T any](value *T) Lazy[T] { return Lazy[T]{value: value} }

// Encode readies the value for a store.
func (l *Lazy[T]) Encode() {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(l.Get()); err != nil {
		panic(err) // T is plain data
	}
	l.Data = data.Bytes()
}

// Get returns the value, or a zero one if there is none.
func (l *Lazy[T]) Get() *T {
	if l.value == nil {
		l.value = new(T)
		if err := gob.NewDecoder(bytes.NewReader(l.Data)).Decode(l.value); err != nil && l.Data != nil {
			panic(err) // this program wrote the data, and the store vouches for it
		}
	}
	return l.value
}
