package ids

import (
	"encoding/binary"
	"fmt"
	"strings"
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

func (Nanoid[E]) mint(gen Generator) (id Nanoid[E], err error) {
	prefix := E{}.Prefix()
	if !validPrefix(prefix) {
		return id, badPrefix(prefix)
	}
	length, err := nanoidLength(E{})
	if err != nil {
		return id, err
	}
	text := appendPrefix(make([]byte, 0, maxPrefixLen+maxNanoidLen+symbolsPerDraw), prefix)
	end := len(text) + length
	for len(text) < end {
		bits, err := gen.Random()
		if err != nil {
			return id, err
		}
		text = appendSymbols(text, &bits)
	}
	id.text = string(text[:end])
	return id, nil
}

func (Nanoid[E]) parse(text string) (id Nanoid[E], err error) {
	length, err := nanoidLength(E{})
	if err != nil {
		return id, err
	}
	suffix, err := cutPrefix(text, E{}.Prefix(), separator)
	switch {
	case err != nil:
		return id, err
	case len(suffix) != length:
		return id, wrongLength(suffix, length)
	case strings.Trim(suffix, nanoidAlphabet) != "":
		return id, wrongCharacter(suffix, isNanoidSymbol, "an ASCII letter, digit, hyphen or underscore")
	}
	id.text = text
	return id, nil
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

// appendSymbols appends the first 126 of bits, six to a symbol.
func appendSymbols(text []byte, bits *[16]byte) []byte {
	const a = nanoidAlphabet
	hi, lo := binary.BigEndian.Uint64(bits[:8]), binary.BigEndian.Uint64(bits[8:])
	for _, v := range [...]uint64{hi >> 22, hi<<20 | lo>>44, lo >> 2} { // 42 bits each
		text = append(text, a[v>>36&63], a[v>>30&63], a[v>>24&63], a[v>>18&63], a[v>>12&63], a[v>>6&63], a[v&63])
	}
	return text
}

func isNanoidSymbol(c byte) bool { return strings.IndexByte(nanoidAlphabet, c) >= 0 }
