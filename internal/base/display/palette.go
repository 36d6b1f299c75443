package display

// A Palette colours text for a terminal. The zero Palette leaves it plain.
type Palette struct{ On bool }

// An Ink is the parameter of an ANSI "select graphic rendition" sequence.
type Ink string

const (
	Bold   Ink = "1"
	Faint  Ink = "2"
	Red    Ink = "1;31"
	Green  Ink = "1;32"
	Yellow Ink = "1;33"
	Cyan   Ink = "36"
)

// Paint returns text, which must hold no control character, in an ink.
func (p Palette) Paint(ink Ink, text string) string {
	if !p.On || text == "" {
		return text
	}
	return "\x1b[" + string(ink) + "m" + text + "\x1b[0m"
}
