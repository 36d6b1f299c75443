package ids

import (
	"encoding/binary"
	"strings"
)

// ULID and TypeID write 128 bits as 26 digits of Crockford's base32. The two
// spare bits lead, so encoding/base32, which pads at the end, does not apply.
const (
	base32Len   = 26
	upperDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	lowerDigits = "0123456789abcdefghjkmnpqrstvwxyz"
)

// A class says what kind of base32 digit a byte is. Decimal digits have class 0,
// so the classes of a whole text can be joined with | and tested once.
type class uint8

const (
	upperCase class = 1 << iota
	lowerCase
	noDigit
)

var classes = func() (table [256]class) {
	for c := range table {
		table[c] = noDigit
	}
	for i := range len(upperDigits) {
		table[upperDigits[i]], table[lowerDigits[i]] = upperCase, lowerCase
	}
	for c := '0'; c <= '9'; c++ {
		table[c] = 0
	}
	return table
}()

// encodeBase32 writes bits to dst in upperDigits or lowerDigits.
func encodeBase32(dst *[base32Len]byte, bits *[16]byte, digits string) {
	_ = digits[31]
	hi, lo := binary.BigEndian.Uint64(bits[:8]), binary.BigEndian.Uint64(bits[8:])
	dst[0], dst[1] = digits[hi>>61], digits[hi>>56&31]
	for i, group := range [...]uint64{hi >> 16, hi<<24 | lo>>40, lo} { // 40 bits each
		d := dst[2+8*i:][:8]
		d[0], d[1], d[2], d[3] = digits[group>>35&31], digits[group>>30&31], digits[group>>25&31], digits[group>>20&31]
		d[4], d[5], d[6], d[7] = digits[group>>15&31], digits[group>>10&31], digits[group>>5&31], digits[group&31]
	}
}

// checkBase32 returns the classes found in text, or an error unless text spells
// 128 bits with no digit of a refused class.
func checkBase32(text string, refused class) (class, error) {
	if len(text) != base32Len {
		return 0, wrongLength(text, base32Len)
	}
	found := classes[text[0]] | classes[text[1]] | classesOf8(text[2:]) | classesOf8(text[10:]) | classesOf8(text[18:])
	switch {
	case found&noDigit != 0:
		return 0, wrongCharacter(text, func(c byte) bool { return classes[c] != noDigit }, "a digit of Crockford's base32")
	case found&refused != 0:
		return 0, wrongCharacter(text, func(c byte) bool { return classes[c]&refused == 0 }, "in the right letter case")
	case text[0] > '7':
		return 0, invalid("its first digit is above 7, which overflows 128 bits")
	}
	return found, nil
}

func classesOf8(s string) class {
	t := &classes
	return t[s[7]] | t[s[6]] | t[s[5]] | t[s[4]] | t[s[3]] | t[s[2]] | t[s[1]] | t[s[0]]
}

// decodeBase32 returns the bits of a text in lowerDigits that checkBase32 passed.
func decodeBase32(text string) (bits [16]byte) {
	var hi, lo uint64
	for i := range len(text) {
		hi, lo = hi<<5|lo>>59, lo<<5|uint64(strings.IndexByte(lowerDigits, text[i]))
	}
	binary.BigEndian.PutUint64(bits[:8], hi)
	binary.BigEndian.PutUint64(bits[8:], lo)
	return bits
}

// mintBase32 returns the text of an ID that holds bits.
func mintBase32(prefix string, bits *[16]byte, digits string) (string, error) {
	if err := checkPrefix(prefix); err != nil {
		return "", err
	}
	var suffix [base32Len]byte
	encodeBase32(&suffix, bits, digits)
	return join(prefix, suffix[:]), nil
}
