package yamledit

import (
	"errors"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// An edit is written as one text: «this» is removed, and ‹this› is added.
func sides(edit string) (before, after string) {
	drop := func(open, end, keep string) string {
		text := edit
		for strings.Contains(text, open) {
			text = text[:strings.Index(text, open)] + text[strings.Index(text, end)+len(end):]
		}
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(keep, r) {
				return -1
			}
			return r
		}, text)
	}
	return drop("‹", "›", "«»"), drop("«", "»", "‹›")
}

var setCases = []string{
	"‹a:\n  b: new\n›",
	"# only a comment‹\na:\n  b: new\n›",
	"a:\n  b: «old»‹new›   # why\n",
	"A: {é: 1, B: '«old»‹new›'}",
	"a:   # empty\n‹  b: new\n›c: 1\n",
	"a:\n    x: 1  # one\n    # y: 2\n‹    b: new\n›\n# about c\nc: 1\n",
	"a:\n  x:\n  - 1\n  - |\n    text\n‹  b: new\n›...\n",
	"c:\n    d: 1\n\n# e: 2\n‹a:\n    b: new\n›",
	"a: {‹b: new›}\n",
	"a: { x: 'a}''', y: [1, \"]\"], z: it's‹, b: new› } # }\n",
	"a: {\n  x: 1,‹ b: new,› # one\n}\n",
	"{c: 1‹, a: {b: new}›}",
	"c: &c {b: old}\na: «*c»‹{<<: *c, b: new}›\n",
	"c: &c {b: old}\na:\n  <<: *c\n‹  b: new\n›",
	"c: &c old\na: {b: «*c»‹new›}\n",
}

func TestSet(t *testing.T) {
	utf16 := func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return text
	}
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll("# x\n"+text, "\n", "\r\n") }
	for _, edit := range setCases {
		for _, save := range []func(string) string{strings.Clone, windows, utf16} {
			before, want := sides(edit)
			if got, err := Set([]byte(save(before)), []string{"a", "b"}, "new"); err != nil || string(got) != save(want) && before != "" {
				t.Errorf("%q\ngot  %q, %v\nwant %q", save(before), got, err, save(want))
			}
		}
	}
}

func TestSetRefusesToChangeAnAlias(t *testing.T) {
	for _, text := range []string{"a: &a {b: old}\nc: *a", "a:\n  b: &b old\nc: *b", "a: text"} {
		if got, err := Set([]byte(text), []string{"a", "b"}, "new"); !errors.Is(err, ErrLayout) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestAppend(t *testing.T) {
	for _, edit := range []string{
		"a: 1\n‹list:\n  - k: v\n    l: 'x: y'\n›",
		"list:\n‹  - k: v\n    l: 'x: y'\n›a: 1\n",
		"list:\n- k: old\n  l: old\n‹- k: v\n  l: 'x: y'\n›\n# about a\na: 1\n",
		"list:\n   - {k: old}‹\n   - k: v\n     l: 'x: y'\n›",
		"list: [‹{k: v, l: 'x: y'}›]",
		"list: [{k: old}‹, {k: v, l: 'x: y'}›]",
	} {
		before, want := sides(edit)
		if got, err := Append([]byte(before), []string{"list"}, [][]Field{{{"k", "v"}, {"l", "x: y"}}}); err != nil || string(got) != want {
			t.Errorf("%q\ngot  %q, %v\nwant %q", before, got, err, want)
		}
	}
}

func TestQuote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-z :#*,'"\\{}\n.-]{0,8}`), rapid.Just("Null")).Draw(t, "text")
		var got []string
		if err := yaml.Unmarshal([]byte("["+Quote(text)+"]"), &got); err != nil || len(got) != 1 || got[0] != text {
			t.Fatalf("%s reads as %q, %v", Quote(text), got, err)
		}
	})
}

// FuzzSet checks that an edit which is made removes no comment.
// Settings that are made at once give the text that they give one after another.
func TestSetAll(t *testing.T) {
	settings := []Setting{
		{[]string{"s", "a", "r", "x"}, "one"}, {[]string{"s", "a", "r", "y"}, "two"},
		{[]string{"s", "b", "r", "x"}, "three"}, {[]string{"s", "c", "r", "x"}, "four"},
	}
	for _, before := range []string{
		"", "s:\n", "s: {b: {}, a: {r: {x: 0}}}\n", "s:\n  b: {p: q} # why\n  a:\n    r:\n      x: '0'\n\nt: u\n",
		"s:\n  a:\n  b:\n    p: q", "d: &d {x: 0}\ns:\n  a: {r: *d}\n  b: {r: *d}\n",
	} {
		want := []byte(before)
		for _, s := range settings {
			want, _ = Set(want, s.Path, s.Value)
		}
		if got, err := SetAll([]byte(before), settings); err != nil || string(got) != string(want) {
			t.Errorf("%q becomes\n%s\nwant\n%s\n%v", before, got, want, err)
		}
	}
}

func FuzzSet(f *testing.F) {
	for _, edit := range setCases {
		before, _ := sides(edit)
		f.Add(before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// The library refuses the aliases that the caller must bound.
		if yaml.Unmarshal([]byte(text), new(any)) != nil {
			return
		}
		if got, err := Set([]byte(text), []string{"a", "b"}, "new"); err == nil && strings.Count(string(got), " #") < strings.Count(text, " #") && !strings.ContainsAny(text, `'"`) {
			t.Errorf("%q becomes %q", text, got)
		}
	})
}
