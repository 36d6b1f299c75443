package ignore

import (
	"fmt"
	"go/parser"
	"go/token"
	"strings"
	"testing"
	"time"
)

// wellFormed maps directives to their names, last day and reason.
var wellFormed = map[string]string{
	"idlint:ignore publicid/route old links":           "[publicid/route]  old links",
	" IDLint:Ignore\tPublicID  old links\r":            "[publicid]  old links",
	"idlint:ignore publicid , opaqueid/parse -- why":   "[publicid opaqueid/parse]  why",
	"idlint:ignore publicid until=2030-02-28 why":      "[publicid] 2030-02-28 why",
	"idlint:file-ignore opaqueid why until=2030-01-01": "[opaqueid] 2030-01-01 why",
}

// malformed maps directives to a part of their problem.
var malformed = map[string]string{
	"idlint:ignore":                                                "names no rule",
	"idlint:ignore ,":                                              "names no rule",
	"idlint:skip publicid why":                                     "is no directive",
	"idlint:ignore publicid/rout why":                              "did you mean publicid/route?",
	"idlint:ignore publicid,zzzzzzzz why":                          `unknown rule "zzzzzzzz"`,
	"idlint:ignore publicid --":                                    "no reason",
	"idlint:ignore publicid until=2030-01-01":                      "no reason",
	"idlint:ignore publicid until=2030-2-3 why":                    "bad date",
	"idlint:ignore publicid until=2030-01-01 until=2031-01-01 why": "once",
}

func TestParse(t *testing.T) {
	for text, want := range wellFormed {
		d, ok := Parse(text)
		if got := fmt.Sprintf("%v %s %s", d.Names, d.Until, d.Reason); !ok || d.Problem != "" || got != want {
			t.Errorf("%q: got %q with the problem %q, want %q", text, got, d.Problem, want)
		}
	}
	for text, want := range malformed {
		if d, _ := Parse(text); !strings.Contains(d.Problem, want) {
			t.Errorf("%q has the problem %q, want %q", text, d.Problem, want)
		}
	}
	for _, text := range []string{"", "idlint: a linter", "see idlint:ignore"} {
		if _, ok := Parse(text); ok {
			t.Errorf("%q was taken for a directive", text)
		}
	}
}

func TestLastDayEndsAtMidnightUTC(t *testing.T) {
	d := Directive{Until: "2030-06-30"}
	midnight := time.Date(2030, 7, 1, 9, 0, 0, 0, time.FixedZone("", 9*60*60))
	if d.Expired(midnight.Add(-time.Second)) || !d.Expired(midnight) || (Directive{}).Expired(midnight) {
		t.Error("a directive should hold through its last day in UTC, and for ever without one")
	}
}

func FuzzParse(f *testing.F) {
	for text := range wellFormed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := Parse(text)
		if !ok || d.Problem != "" {
			return
		}
		if len(d.Names) == 0 || d.Reason == "" || !d.Selects(d.Names[0]) {
			t.Errorf("%q was accepted as %+v", text, d)
		}
		if _, err := time.Parse(time.DateOnly, d.Until); d.Until != "" && err != nil {
			t.Errorf("%q: %v", text, err)
		}
	})
}

// reaches maps function bodies, which start on line 3, to the lines that their directives cover.
var reaches = map[string]string{
	"a( //idlint:ignore publicid why\n1)":             "3-3",
	"//idlint:ignore publicid why\na(\n1)\nb()":       "3-5",
	"// idlint:ignore publicid why\r\n\r\na()\r\nb()": "3-5",
	"/* idlint:ignore publicid why */ a()\nb()":       "3-3",
	"{\n//idlint:ignore publicid why\n}\na()":         "4-4",
	"//nolint:idlint\na(\n1)\nb()":                    "3-5",
	"//nolint:all\n\na()":                             "3-3",
	"a() //nolint:errcheck // not idlint":             "",
	"a() //nolintlint":                                "",
}

func inBody(body string) ([]Directive, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", "package a\nfunc f() {\n"+body+"\n}\n", parser.ParseComments)
	if err != nil {
		return nil, err
	}
	return InGo(file, func(pos token.Pos) token.Position { return fset.PositionFor(pos, false) }), nil
}

func TestInGo(t *testing.T) {
	for body, want := range reaches {
		list, err := inBody(body)
		var got string
		for _, d := range list {
			got += fmt.Sprintf("%d-%d", d.From, d.To)
		}
		if got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", body, got, err, want)
		}
	}
}

func FuzzInGo(f *testing.F) {
	for body := range reaches {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		list, _ := inBody(body)
		for _, d := range list {
			if d.From > d.Line || d.To < d.Line {
				t.Errorf("%q: the directive on line %d covers %d to %d", body, d.Line, d.From, d.To)
			}
		}
	})
}
