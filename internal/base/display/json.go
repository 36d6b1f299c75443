package display

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// JSON returns a value, which must be plain data, as indented JSON in which no control character stands raw.
func JSON(value any) string {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // the type is at fault, not the value
	}
	// The encoder escapes only those below the space.
	for _, r := range encoded.String() {
		if r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
