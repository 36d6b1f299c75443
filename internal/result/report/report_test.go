package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

const (
	awkwardName = "a b,%é.go"
	awkwardLine = "\tname, id := \"😀\x1b\", uuid.New()"
)

// awkward returns the report of a run in the directory svc of a checkout: a warning of
// several lines, then two errors with one key, in a file whose name and text need escaping.
func awkward(t *testing.T, linesAbove int) *Report {
	t.Helper()
	repository := t.TempDir()
	root := filepath.Join(repository, "svc")
	if err := os.Mkdir(root, 0o777); err != nil {
		t.Fatal(err)
	}
	text := "\ufeffroute(\r\n" + strings.Repeat("\r\n", linesAbove) + awkwardLine + "\r\n" + awkwardLine + "\r\n"
	if err := os.WriteFile(filepath.Join(root, awkwardName), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	findings := []finding.Finding{{
		Site: source.Site{File: awkwardName, Line: 1, Column: 4, EndLine: 2, EndColumn: 2},
		Rule: "publicid/route", Level: policy.Warn, Service: "svc", Message: "/{id} 100%\n::stop[0](x)",
	}}
	column := strings.Index(awkwardLine, "uuid") + 1
	for i, status := range []finding.Status{finding.Open, finding.Open, finding.Baselined, finding.Ignored} {
		line := 2 + linesAbove + i
		findings = append(findings, finding.Finding{
			Site: source.Site{File: awkwardName, Line: line, Column: column, EndLine: line, EndColumn: column + len("uuid.New()")},
			Rule: "noinlineuuid/mint", Level: policy.Ratchet, Service: "svc", Message: "inline", Status: status,
		})
	}
	r := &Report{Dir: root, Repository: repository, Rules: []Rule{{Name: "noinlineuuid/mint", Summary: "Summary.", Doc: "Summary.\n\nMore."}}}
	r.Add(&policy.Policy{Root: root}, &record.Run{Findings: findings})
	return r
}

func written(t *testing.T, r *Report, name string) string {
	t.Helper()
	return Formats[slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name })].Write(r)
}

func decoded[T any](t *testing.T, r *Report, name string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(written(t, r, name)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestTerminalView(t *testing.T) {
	r := awkward(t, 0)
	r.Terminal, r.Findings = true, r.Findings[:2]
	const want = `a b,%é.go:1:4: warning: /{id} 100%\n::stop[0](x) [publicid/route]
    1 | route(
      | ^^^^^^

a b,%é.go:2:23: error: inline [noinlineuuid/mint]
    2 | name, id := "😀\x1b", uuid.New()
      |                       ^^^^^^^^^^

2 errors, 1 warning, 1 baselined, 1 ignored in 0 files.
To learn about a rule: idlint explain publicid/route
`
	if got := written(t, r, "text"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	r.Palette = display.Palette{On: true}
	if got := written(t, r, "text"); !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
}

func TestExcerptOfALongLine(t *testing.T) {
	line := strings.Repeat("a", 5000) + "{{.ID}}" + strings.Repeat("z", 5000)
	got := strings.Split(excerpt(line, source.Site{Line: 1, Column: 5001, EndLine: 1, EndColumn: 5008}, display.Palette{}, display.Red), "\n")
	before, _, _ := strings.Cut(got[0], "{{")
	if len(got[0]) > 200 || display.Width(before) != strings.Index(got[1], "^") {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestGitHub(t *testing.T) {
	const want = `::error file=svc/a b%2C%25é.go,line=2,endLine=2,col=21,endColumn=31,title=noinlineuuid/mint::inline [noinlineuuid/mint]
::error file=svc/a b%2C%25é.go,line=3,endLine=3,col=21,endColumn=31,title=noinlineuuid/mint::inline [noinlineuuid/mint]
::warning file=svc/a b%2C%25é.go,line=1,endLine=2,title=publicid/route::/{id} 100%25\n::stop[0](x) [publicid/route]
2 errors, 1 warning, 1 baselined, 1 ignored in 0 files.
`
	if got := written(t, awkward(t, 0), "github"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestJobSummaryStaysWithinItsLimit(t *testing.T) {
	r := awkward(t, 0)
	r.Findings = slices.Repeat(r.Findings, 10000)
	if got := r.JobSummary(); len(got) > 1<<20 || !strings.Contains(got, "|\n\nAnd ") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-200:])
	}
}

func TestSARIF(t *testing.T) {
	r := awkward(t, 0)
	r.Service = "svc"
	run := decoded[sarifLog](t, r, "sarif").Runs[0]
	if len(run.Results) != 3 || run.Automation.ID != "idlint/svc/" || !run.Invocations[0].Successful {
		t.Fatalf("got %+v", run)
	}
	for i, want := range []sarifRegion{{1, 1, 1, 7}, {2, 21, 2, 31}} {
		if got := run.Results[i].Locations[0].Physical; got.Region != want || got.Artifact.URI != "svc/a%20b,%25%C3%A9.go" {
			t.Errorf("result %d is at %+v, want %+v", i, got, want)
		}
	}
	if got, want := run.Results[0].Message.Text, "/{{id}} 100%\n"+`::stop\[0\](x) \[publicid/route\]`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The values are those that GitHub's upload action gives these texts.
func TestLineHashes(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "c129715d7a2bc9a3:1",
		" a\nb\n  \t\tc\n d": "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1",
		"a\r\nb\rc\r\n\td":   "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1",
	} {
		if got := strings.Join(lineHashes(text), " "); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if got := lineHashes(strings.Repeat("again\n", 50)); got[1] != strings.TrimSuffix(got[0], "1")+"2" {
		t.Errorf("equal lines have %s and %s", got[0], got[1])
	}
}

func TestBaselinedFindingsAreListedOnRequest(t *testing.T) {
	r := &Report{Dir: t.TempDir(), ListsBaselined: true}
	r.Repository = r.Dir
	old := finding.Finding{Site: source.SiteIn("a.sql", 1, 1, 2), Level: policy.Ratchet, Status: finding.Baselined}
	r.Add(&policy.Policy{Root: r.Dir}, &record.Run{Findings: []finding.Finding{old}})
	marks := map[string]string{
		"text": "a.sql:1:1: baselined: ", "json": `"level": "baselined"`, "sarif": `"level": "note"`, "github": "::notice ", "gitlab": `"severity": "info"`,
	}
	for _, format := range Formats {
		if got, mark := written(t, r, format.Name), marks[format.Name]; mark == "" || !strings.Contains(got, mark) || r.Summary.Errors > 0 {
			t.Errorf("%s:\n%s", format.Name, got)
		}
	}
}

func TestFingerprintsAreDistinctAndOutliveMoves(t *testing.T) {
	before, after := decoded[[]gitlabIssue](t, awkward(t, 0), "gitlab"), decoded[[]gitlabIssue](t, awkward(t, 7), "gitlab")
	if before[1].Fingerprint == before[2].Fingerprint {
		t.Error("two findings share a fingerprint")
	}
	for i := range before {
		if before[i].Fingerprint != after[i].Fingerprint || before[i].Location.Path != "svc/"+awkwardName {
			t.Errorf("%+v became %+v", before[i], after[i])
		}
	}
}

func TestAnIncompleteRunNeverLooksClean(t *testing.T) {
	marks := map[string]string{
		"text": "Incomplete", "json": `"incomplete": true`, "sarif": `"executionSuccessful": false`,
		"github": "::error title=idlint could not do its job::no go%0A    ::second line\n", "gitlab": `"severity": "blocker"`,
	}
	r := &Report{Dir: t.TempDir(), Problems: []source.Problem{{Message: "no go\n::second line"}}}
	r.Repository = r.Dir
	for _, format := range Formats {
		got := written(t, r, format.Name)
		if mark, ok := marks[format.Name]; !ok || !strings.Contains(got, mark) || strings.Contains(got, "0 errors") || strings.Contains(got, "null") {
			t.Errorf("%s:\n%s", format.Name, got)
		}
	}
}
