package ids

import (
	"database/sql/driver"
	"fmt"
)

// UUIDEntity is an [Entity] whose [Binary] IDs are stored as google/uuid stores a
// UUID: as its 36 characters with no prefix, which suit a native uuid column.
// The method is never called.
type UUIDEntity interface {
	StoreAsUUID()
}

// BytesEntity is an [Entity] whose [Binary] IDs are stored as oklog/ulid stores a
// ULID: as 16 bytes. The method is never called.
type BytesEntity interface {
	StoreAsBytes()
}

// A storage is the form that an ID type has in a database. A type reads only the form
// that it writes: an ID that was read from any other could not find its row again.
type storage int

const (
	asText storage = iota
	asUUID
	asBytes
)

func storageOf[T ID[T]]() (storage, error) {
	var scheme T
	entity := scheme.entity()
	_, isUUID := entity.(UUIDEntity)
	_, isBytes := entity.(BytesEntity)
	_, isBinary := any(scheme).(formatter)
	switch {
	case !isUUID && !isBytes:
		return asText, nil
	case isUUID && isBytes:
		return 0, fmt.Errorf("ids: %T must have only one of StoreAsUUID and StoreAsBytes", entity)
	case !isBinary:
		return 0, fmt.Errorf("ids: %T has StoreAsUUID or StoreAsBytes, which need a TypeID, a ULID or a UUID", entity)
	case isUUID:
		return asUUID, nil
	}
	return asBytes, nil
}

// Value returns the whole ID as a string for database/sql, or [ErrZero].
// A [UUIDEntity] and a [BytesEntity] have other forms.
func (id branded[T]) Value() (driver.Value, error) {
	if id.IsZero() {
		return nil, ErrZero
	}
	form, err := storageOf[T]()
	switch {
	case err != nil:
		return nil, err
	case form == asUUID:
		return string(appendUUID(make([]byte, 0, uuidLen), bitsOf(id.text))), nil
	case form == asBytes:
		bits := bitsOf(id.text)
		return bits[:], nil
	}
	return id.text, nil
}

// Scan reads what Value writes, from a string or bytes. Anything else is an
// error, NULL included, and an error leaves id zero.
func (id *branded[T]) Scan(src any) (err error) {
	switch src := src.(type) {
	case string:
		id.text, err = parseStored[T](src)
	case []byte:
		id.text, err = parseStored[T](string(src))
	case nil:
		id.text, err = "", invalid("it is NULL; scan a nullable column into a pointer or sql.Null")
	default:
		id.text, err = "", invalid("it is %T, not text", src)
	}
	return err
}

func parseStored[T ID[T]](stored string) (string, error) {
	form, err := storageOf[T]()
	if err != nil {
		return "", err
	}
	var scheme T
	if form == asText {
		text, err := scheme.parse(stored)
		if err != nil {
			err = withAdvice[T](err, stored)
		}
		return text, err
	}
	bits, found := decodeStored(stored)
	switch {
	case found == form:
		return any(scheme).(formatter).format(bits)
	case form == asUUID:
		return "", withAdvice[T](invalid("it is not the text of a UUID, which StoreAsUUID calls for"), stored)
	}
	return "", withAdvice[T](invalid("it has %d bytes, and StoreAsBytes calls for 16", len(stored)), stored)
}

// decodeStored returns the form that a column's value appears to have, and its bits unless that is text.
func decodeStored(stored string) ([16]byte, storage) {
	if len(stored) == 16 {
		return [16]byte([]byte(stored)), asBytes
	}
	if bits, ok := decodeUUID(stored); ok {
		return bits, asUUID
	}
	return [16]byte{}, asText
}

// withAdvice adds the method that would let T read a value, if there is one.
func withAdvice[T ID[T]](err error, stored string) error {
	var scheme T
	if _, isBinary := any(scheme).(formatter); !isBinary {
		return err
	}
	switch _, found := decodeStored(stored); found {
	case asUUID:
		return fmt.Errorf("%w; for a column of UUIDs, %T needs the method StoreAsUUID", err, scheme.entity())
	case asBytes:
		return fmt.Errorf("%w; for a column of 16 bytes, %T needs the method StoreAsBytes", err, scheme.entity())
	}
	return err
}
