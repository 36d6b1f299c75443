package ids

import "encoding/binary"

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

var digitValues = func() (table [256]byte) {
	for i := range byte(len(upperDigits)) {
		table[upperDigits[i]], table[lowerDigits[i]] = i, i
	}
	return table
}()

// An encoding holds the two digits for every ten bits, in one letter case.
type encoding [1 << 10]uint16

var upperBase32, lowerBase32 = newEncoding(upperDigits), newEncoding(lowerDigits)

func newEncoding(digits string) *encoding {
	e := new(encoding)
	for i := range e {
		e[i] = uint16(digits[i>>5]) | uint16(digits[i&31])<<8
	}
	return e
}

// format returns the text of an ID that holds bits.
func (e *encoding) format(prefix string, bits *[16]byte) (string, error) {
	if !validPrefix(prefix) {
		return "", badPrefix(prefix)
	}
	hi, lo := binary.BigEndian.Uint64(bits[:8]), binary.BigEndian.Uint64(bits[8:])
	text := appendPrefix(make([]byte, 0, maxPrefixLen+1+base32Len), prefix)
	text = binary.LittleEndian.AppendUint16(text, e[hi>>56])
	text = binary.LittleEndian.AppendUint64(text, e.eightDigits(hi>>16))
	text = binary.LittleEndian.AppendUint64(text, e.eightDigits(hi<<24|lo>>40))
	text = binary.LittleEndian.AppendUint64(text, e.eightDigits(lo))
	return string(text), nil
}

// eightDigits encodes the low 40 bits of v, with the first digit in the low byte.
func (e *encoding) eightDigits(v uint64) uint64 {
	return uint64(e[v>>30&1023]) | uint64(e[v>>20&1023])<<16 | uint64(e[v>>10&1023])<<32 | uint64(e[v&1023])<<48
}

// checkBase32 returns the classes found in text, or an error unless text spells
// 128 bits with no digit of a refused class.
func checkBase32(text string, refused class) (class, error) {
	if len(text) != base32Len {
		return 0, wrongLength(text, base32Len)
	}
	found := classes[text[0]] | classes[text[1]] | classesOf8(text[2:10]) | classesOf8(text[10:18]) | classesOf8(text[18:26])
	if found&(noDigit|refused) != 0 || text[0] > '7' {
		return 0, wrongBase32(text, found, refused)
	}
	return found, nil
}

func wrongBase32(text string, found, refused class) error {
	switch {
	case found&noDigit != 0:
		return wrongCharacter(text, func(c byte) bool { return classes[c] != noDigit }, "a digit of Crockford's base32")
	case found&refused != 0:
		return wrongCharacter(text, func(c byte) bool { return classes[c]&refused == 0 }, "in the right letter case")
	}
	return invalid("its first digit is above 7, which overflows 128 bits")
}

func classesOf8(s string) class {
	t := &classes
	return t[s[0]] | t[s[1]] | t[s[2]] | t[s[3]] | t[s[4]] | t[s[5]] | t[s[6]] | t[s[7]]
}

// decodeBase32 returns the bits of a text that checkBase32 passed.
func decodeBase32(text string) (bits [16]byte) {
	var hi, lo uint64
	for i := range len(text) {
		hi, lo = hi<<5|lo>>59, lo<<5|uint64(digitValues[text[i]])
	}
	binary.BigEndian.PutUint64(bits[:8], hi)
	binary.BigEndian.PutUint64(bits[8:], lo)
	return bits
}
