package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"reflect"
	"sync"
)

// A gob stream starts with a description of its types, and a new decoder spends longer on that than on most entries.
// So an encoding marks where the description ends, and coders that have been through it are used again.

// An encoder has described one type.
type encoder struct {
	*gob.Encoder
	stream      bytes.Buffer
	description []byte
}

// A decoder has read one description.
type decoder struct {
	*gob.Decoder
	stream bytes.Reader
}

// encoders holds a *sync.Pool for each type, and decoders one for each description.
var encoders, decoders sync.Map

func pool(pools *sync.Map, key any) *sync.Pool {
	found, _ := pools.LoadOrStore(key, &sync.Pool{})
	return found.(*sync.Pool)
}

// encode appends the encoding of a value to data. It must be plain data, with nothing in an interface.
func encode(data []byte, value any) []byte {
	typ := reflect.Indirect(reflect.ValueOf(value)).Type()
	idle := pool(&encoders, typ)
	e, ok := idle.Get().(*encoder)
	if !ok {
		e = &encoder{}
		e.Encoder = gob.NewEncoder(&e.stream)
		e.description = bytes.Clone(e.next(reflect.New(typ).Interface()))
	}
	defer idle.Put(e)
	data = binary.BigEndian.AppendUint32(data, uint32(len(e.description)))
	return append(append(data, e.description...), e.next(value)...)
}

// next returns what a value adds to the stream. The bytes last until the next call.
func (e *encoder) next(value any) []byte {
	e.stream.Reset()
	if err := e.Encode(value); err != nil {
		panic(err) // the type is at fault, not the value
	}
	return e.stream.Bytes()
}

var errCut = errors.New("the encoding is cut short")

// decode reads what encode wrote.
func decode[T any](data []byte) (*T, error) {
	if len(data) < 4 || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-4) {
		return nil, errCut
	}
	end := 4 + int(binary.BigEndian.Uint32(data))
	idle := pool(&decoders, string(data[:end]))
	d, ok := idle.Get().(*decoder)
	if !ok {
		d = &decoder{}
		d.Decoder = gob.NewDecoder(&d.stream)
		if err := d.next(data[4:end], new(T)); err != nil {
			return nil, err
		}
	}
	value := new(T)
	if err := d.next(data[end:], value); err != nil {
		return nil, err
	}
	idle.Put(d)
	return value, nil
}

func (d *decoder) next(data []byte, into any) error {
	d.stream.Reset(data)
	return d.Decode(into)
}
