package display

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`plain "é" \ 名`:    `plain "é" \ 名`,
		"\x1b[2Jgone":      `\x1b[2Jgone`,
		"a\r\nb\tc":        `a\r\nb\tc`,
		"\u009b\u202e\xff": `\u009b\u202e\xff`,
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTable(t *testing.T) {
	table := Table{{"Name", "Note"}, {"名前です", "a|b"}, {"e\u0301", "<i>"}}
	if got, want := table.Text(), "Name      Note\n名前です  a|b\ne\u0301         <i>\n"; got != want {
		t.Errorf("Text() = %q, want %q", got, want)
	}
	if got, want := table.Markdown(), "| Name | Note |\n|---|---|\n| 名前です | a\\|b |\n| e\u0301 | \\<i\\> |\n"; got != want {
		t.Errorf("Markdown() = %q, want %q", got, want)
	}
}

func FuzzNoControls(f *testing.F) {
	f.Add("\x00\a\x1b]0;title\a\x7f\u0085\u2066\xc2\n::error::")
	f.Fuzz(func(t *testing.T, text string) {
		encoded := JSON(text)
		var decoded string
		if err := json.Unmarshal([]byte(encoded), &decoded); err != nil || utf8.ValidString(text) && decoded != text {
			t.Errorf("JSON gives back %q, %v", decoded, err)
		}
		for _, out := range []string{Line(text), Markdown(text), strings.ReplaceAll(Lines(text), "\n    ", ""), strings.TrimSpace(encoded)} {
			if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
				t.Errorf("%q holds a control character", out)
			}
		}
	})
}
