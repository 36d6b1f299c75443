package corpus

import (
	"bytes"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// cases reads the corpus.
func cases(t *testing.T) []*Case {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(Checkout, "testdata", "corpus", "*", "*.txtar"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no case under %s: %v", Checkout, err)
	}
	var list []*Case
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(filepath.Dir(file)) + "/" + strings.TrimSuffix(filepath.Base(file), ".txtar")
		if c, err := Parse(name, content); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if bytes.Contains(content, []byte(`import "C"`)) && !cgoEnabled() {
			t.Logf("%s is left out: it needs a C compiler", name)
		} else if bytes.Contains(content, []byte("\ngo 1.27")) && version.Compare(runtime.Version(), "go1.27") < 0 {
			t.Logf("%s is left out: it needs Go 1.27", name)
		} else {
			list = append(list, c)
		}
	}
	return list
}

var cgoEnabled = sync.OnceValue(func() bool {
	out, _ := exec.Command("go", "env", "CGO_ENABLED").Output()
	return bytes.HasPrefix(out, []byte("1"))
})

// checked holds the standalone driver's findings by case, so that the tests of the hosts need not run it again.
var checked sync.Map

func standalone(t *testing.T, c *Case) []Finding {
	t.Helper()
	if findings, ok := checked.Load(c.Name); ok {
		return findings.([]Finding)
	}
	findings, err := Findings(t, Lay(t, c.Files), c.Dir)
	if err != nil {
		t.Fatal(err)
	}
	checked.Store(c.Name, findings)
	return findings
}

// TestCorpus runs one case with -run TestCorpus/ANALYZER/NAME.
func TestCorpus(t *testing.T) {
	for _, c := range cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			if list := c.Mismatches(standalone(t, c)); list != nil {
				t.Errorf("\n%s", strings.Join(list, "\n"))
			}
		})
	}
}

func TestParse(t *testing.T) {
	c, err := Parse("publicid/markers", []byte(`Markers in each syntax.
rules: publicid idcolumn/type idlint
-- a.go --
get("/:id") //idlint:ignore nothing // want idlint/ignore publicid/route:warning
-- a.sql --
id text, -- want idcolumn/type
-- a.html --
<a href="/{{.ID}}"> <!-- want publicid/template -->
`))
	if err != nil {
		t.Fatal(err)
	}
	want := []Want{
		{File: "a.go", Line: 1, Rule: "idlint/ignore"},
		{File: "a.go", Line: 1, Rule: "publicid/route", Level: "warning"},
		{File: "a.sql", Line: 1, Rule: "idcolumn/type"},
		{File: "a.html", Line: 1, Rule: "publicid/template"},
	}
	if !reflect.DeepEqual(c.Wants, want) {
		t.Errorf("got %v, want %v", c.Wants, want)
	}
	for i, text := range []string{"get(\"/:id\") //idlint:ignore nothing\n", "id text,\n", "<a href=\"/{{.ID}}\">\n"} {
		if got := string(c.Files[i].Data); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
	mismatches := c.Mismatches([]Finding{
		{File: "a.go", Line: 1, Rule: "idlint/ignore", Level: "error"},
		{File: "a.go", Line: 1, Rule: "publicid/route", Level: "error"},
		{File: "a.sql", Line: 1, Rule: "idcolumn/type", Level: "error"},
		{File: "a.sql", Line: 1, Rule: "idcolumn/default", Level: "error"},
	})
	if len(mismatches) != 3 {
		t.Errorf("want the route both unwanted and missing, and the template missing; got %q", mismatches)
	}
}

func TestParseRefusesMarkersThatWouldCheckNothing(t *testing.T) {
	for _, line := range []string{"x // want publicid/rout", "x // want opaqueid/parse", "x // want publicid/route, of course"} {
		if _, err := Parse("publicid/wrong", []byte("-- a.go --\n"+line+"\n")); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}

func TestAPinnedFindingFitsNoOther(t *testing.T) {
	const line = `x // want noinlineuuid/mint message="say \"a/b\"" subject="uuid.New" fix="ids.New"`
	c, err := Parse("noinlineuuid/pinned", []byte("-- a.go --\n"+line+"\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		text, subject, fix string
		mismatches         int
	}{
		{`they say "a/b" here`, "uuid.New", "Call ids.New", 0},
		{`they say "a/c" here`, "uuid.New", "Call ids.New", 2},
		{`they say "a/b" here`, "uuid.NewString", "Call ids.New", 2},
		{`they say "a/b" here`, "uuid.New", "", 2},
	} {
		f := Finding{File: "a.go", Line: 1, Rule: "noinlineuuid/mint", Text: test.text}
		f.Subject, f.Fix = test.subject, test.fix
		if got := c.Mismatches([]Finding{f}); len(got) != test.mismatches {
			t.Errorf("%+v gives %q", test, got)
		}
	}
}
