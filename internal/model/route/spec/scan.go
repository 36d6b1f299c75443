package spec

import (
	"fmt"
	"strings"
)

// A token is a word, a string with its quotes, or one other character of a .proto file.
type token struct {
	text         string
	line, column int
	depth        int // of the braces and square brackets around it
}

func (t token) isString() bool { return t.text[0] == '"' || t.text[0] == '\'' }

// A comment has its delimiters.
type comment struct {
	token
	next int // the index of the token after it
}

// scanProto splits a .proto file. It fails if a string, a comment or a bracket is left open.
func scanProto(name, text string) (tokens []token, comments []comment, err error) {
	var open []token
	line, lineStart := 1, 0
	for i := 0; i < len(text); {
		length := tokenLength(text[i:])
		if length == 0 {
			return nil, nil, &Fault{name, line, "a string or a comment is not closed"}
		}
		t := token{text[i : i+length], line, i - lineStart + 1, len(open)}
		if last := strings.LastIndexByte(t.text, '\n'); last >= 0 {
			line, lineStart = line+strings.Count(t.text, "\n"), i+last+1
		}
		i += length
		switch c := t.text[0]; {
		case c <= ' ':
			continue
		case c == '/' && length > 1:
			comments = append(comments, comment{t, len(tokens)})
			continue
		case c == '{' || c == '[':
			open = append(open, t)
		case c == '}' || c == ']':
			if len(open) == 0 || (open[len(open)-1].text == "{") != (c == '}') {
				return nil, nil, &Fault{name, t.line, fmt.Sprintf("this %c closes nothing", c)}
			}
			open, t.depth = open[:len(open)-1], t.depth-1
		}
		tokens = append(tokens, t)
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		return nil, nil, &Fault{name, last.line, fmt.Sprintf("this %s is not closed", last.text)}
	}
	return tokens, comments, nil
}

// tokenLength returns the length of the token, comment or space that a text begins with, or 0 if that is not closed.
func tokenLength(text string) int {
	switch c := text[0]; {
	case strings.HasPrefix(text, "//"):
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
		return 0
	case c == '"' || c == '\'':
		for i := 1; i < len(text) && text[i] != '\n'; i++ {
			if text[i] == '\\' {
				i++
			} else if text[i] == c {
				return i + 1
			}
		}
		return 0
	}
	length := 1
	for isWordByte(text[0]) && length < len(text) && isWordByte(text[length]) {
		length++
	}
	return length
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
