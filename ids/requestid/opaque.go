package requestid

import (
	"fmt"
	"strings"
)

// Opaque describes the request IDs of another system, which a [Source] is to keep as they are:
//
//	requestid.Opaque{MinLen: 26, MaxLen: 26, Alphabet: requestid.LowerBase32}
type Opaque struct {
	// MinLen and MaxLen bound the length, from 1 to 128.
	MinLen, MaxLen int
	// Alphabet lists each character that may occur; it has no ranges. An ID is copied into
	// logs and headers, so these must be ASCII letters, digits or any of "+-./:=@_~".
	Alphabet string
}

// Alphabets for [Opaque]. Join them to each other or to punctuation, as in LowerHex + "-" for UUIDs.
const (
	LowerHex     = "0123456789abcdef"
	LowerBase32  = "0123456789abcdefghjkmnpqrstvwxyz" // Crockford's
	UpperBase32  = "0123456789ABCDEFGHJKMNPQRSTVWXYZ" // Crockford's, as in ULIDs
	Alphanumeric = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

const punctuation = "+-./:=@_~"

// widest matches every ID that a Source can mint or keep.
var widest = Opaque{MinLen: 1, MaxLen: 128, Alphabet: Alphanumeric + punctuation}

func (o Opaque) matches(text string) bool {
	return o.MinLen <= len(text) && len(text) <= o.MaxLen && strings.TrimLeft(text, o.Alphabet) == ""
}

func (o Opaque) validate() error {
	if o.MinLen < widest.MinLen || o.MaxLen < o.MinLen || o.MaxLen > widest.MaxLen {
		return fmt.Errorf("requestid: opaque IDs have MinLen %d and MaxLen %d, want %d <= MinLen <= MaxLen <= %d",
			o.MinLen, o.MaxLen, widest.MinLen, widest.MaxLen)
	}
	if o.Alphabet == "" || strings.TrimLeft(o.Alphabet, widest.Alphabet) != "" {
		return fmt.Errorf("requestid: the alphabet %q of opaque IDs must be ASCII letters, digits or any of %q", o.Alphabet, punctuation)
	}
	for _, span := range []string{"0-9", "a-f", "a-z", "A-F", "A-Z"} {
		// Taken as three characters, a range would have nearly every inbound ID replaced in silence.
		if strings.Contains(o.Alphabet, span) && !strings.Contains(o.Alphabet, string(span[0]+1)) {
			return fmt.Errorf("requestid: the alphabet %q of opaque IDs has the range %s; list each character", o.Alphabet, span)
		}
	}
	return nil
}
