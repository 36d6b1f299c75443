package sqltoken

import "strings"

// SkipValues passes over the plain values of an INSERT, which are most of a dump, without making tokens of them.
// It ends at the last comma before anything that could end the statement, or that the dialects read differently.
func (s *Scanner) SkipValues() {
	if n := plainValuesLength(s.Src[s.Off:]); n > 0 {
		s.Off, s.lexer = s.Off+n, nil
	}
}

func plainValuesLength(rest string) (n int) {
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == ',':
			n = i + 1
		case c == '\'':
			length := strings.IndexAny(rest[i+1:], "'\\\n")
			if length < 0 || rest[i+1+length] != '\'' {
				return n
			}
			i += 1 + length
		case c == '\n':
			if !strings.HasPrefix(strings.TrimLeft(rest[i+1:], " \t"), "(") {
				return n
			}
		case c == '-':
			if strings.HasPrefix(rest[i:], "--") {
				return n
			}
		case '0' <= c && c <= '9', 'a' <= c|0x20 && c|0x20 <= 'z', strings.IndexByte(" \t\r()._", c) >= 0:
		default:
			return n
		}
	}
	return n
}
