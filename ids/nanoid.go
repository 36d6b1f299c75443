package ids

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unsafe"
)

// Nanoid is a random, URL-safe ID such as merchant_V1StGXR8_Z5jdHi6B-myT. Letter
// case matters. It has 21 characters (126 bits) after the prefix, unless E is
// also a [SizedEntity].
type Nanoid[E Entity] struct{ branded[Nanoid[E]] }

// SizedEntity is an [Entity] that chooses the length of its [Nanoid], from 12
// characters (72 bits) to 64. IDs of another length do not parse, so the length
// is as permanent as the prefix.
type SizedEntity interface {
	NanoidLength() int
}

const (
	// nanoidAlphabet has 64 symbols, so six random bits pick one without bias.
	nanoidAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

	minNanoidLen     = 12
	defaultNanoidLen = 21
	maxNanoidLen     = 64

	symbolsPerDraw = 21 // of six bits each, in the 128 that Generator.Random returns
)

func (Nanoid[E]) entity() any { return E{} }

func (Nanoid[E]) mint(gen Generator) (string, error) {
	prefix := E{}.Prefix()
	if !validPrefix(prefix) {
		return "", badPrefix(prefix)
	}
	length, err := nanoidLength(E{})
	if err != nil {
		return "", err
	}
	return drawNanoid(gen, prefix, length)
}

// drawNanoid writes straight into the memory that the string will have, which saves a copy.
func drawNanoid(gen Generator, prefix string, length int) (string, error) {
	draws := (length + symbolsPerDraw - 1) / symbolsPerDraw
	text := appendPrefix(make([]byte, 0, len(prefix)+1+draws*symbolsPerDraw), prefix)
	end := len(text) + length
	for at := len(text); at < end; at += symbolsPerDraw {
		bits, err := gen.Random()
		if err != nil {
			return "", err
		}
		putSymbols((*[symbolsPerDraw]byte)(text[at:at+symbolsPerDraw]), &bits)
	}
	return unsafe.String(&text[:end][0], end), nil
}

func (Nanoid[E]) parse(text string) (string, error) {
	length, err := nanoidLength(E{})
	if err != nil {
		return "", err
	}
	suffix, err := cutPrefix(text, E{}.Prefix(), separator)
	switch {
	case err != nil:
		return "", err
	case len(suffix) != length:
		return "", wrongLength(suffix, length)
	case strings.Trim(suffix, nanoidAlphabet) != "":
		return "", wrongCharacter(suffix, isNanoidSymbol, "an ASCII letter, digit, hyphen or underscore")
	}
	return text, nil
}

func (Nanoid[E]) pattern() string {
	length, _ := nanoidLength(E{}) // New and Parse report a wrong one.
	return fmt.Sprintf("%s[A-Za-z0-9_-]{%d}", prefixPattern(E{}.Prefix()), length)
}

func nanoidLength(entity any) (int, error) {
	sized, ok := entity.(SizedEntity)
	if !ok {
		return defaultNanoidLen, nil
	}
	length := sized.NanoidLength()
	if length < minNanoidLen || length > maxNanoidLen {
		return 0, fmt.Errorf("ids: nanoid length %d of %T must be from %d to %d", length, entity, minNanoidLen, maxNanoidLen)
	}
	return length, nil
}

// symbolPairs holds the two symbols for every twelve bits.
var symbolPairs = func() (table [1 << 12]uint16) {
	for i := range table {
		table[i] = uint16(nanoidAlphabet[i>>6]) | uint16(nanoidAlphabet[i&63])<<8
	}
	return table
}()

// putSymbols writes the first 126 of bits, six to a symbol. The last eight overlap those before.
func putSymbols(text *[symbolsPerDraw]byte, bits *[16]byte) {
	hi, lo := binary.BigEndian.Uint64(bits[:8]), binary.BigEndian.Uint64(bits[8:])
	binary.LittleEndian.PutUint64(text[:], eightSymbols(hi>>16))
	binary.LittleEndian.PutUint64(text[8:], eightSymbols(hi<<32|lo>>32))
	binary.LittleEndian.PutUint64(text[13:], eightSymbols(lo>>2))
}

// eightSymbols encodes the low 48 bits of v, with the first symbol in the low byte.
func eightSymbols(v uint64) uint64 {
	t := &symbolPairs
	return uint64(t[v>>36&4095]) | uint64(t[v>>24&4095])<<16 | uint64(t[v>>12&4095])<<32 | uint64(t[v&4095])<<48
}

func isNanoidSymbol(c byte) bool { return strings.IndexByte(nanoidAlphabet, c) >= 0 }
