package change_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage/change"
)

// marker stands before a finding's code: «subject», or in the new version «subject!» if that code is new.
// A subject that begins with a slash is a route's, and may be followed by a space and the prefix of its group.
// That of a column may be followed by " is " and its final name.
var marker = regexp.MustCompile(`«([^»!]*)(!?)»`)

// A version is files without their markers, and the findings that those stood for.
type version struct {
	files    map[string]string
	findings []finding.Finding
	isNew    []bool
}

func parse(files map[string]string) version {
	v := version{files: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		v.files[name] = marker.ReplaceAllString(files[name], "")
		parsed, _ := parser.ParseFile(token.NewFileSet(), name, v.files[name], parser.SkipObjectResolution)
		offset := 0
		for i, line := range strings.Split(files[name], "\n") {
			for _, at := range marker.FindAllStringSubmatchIndex(line, -1) {
				site := source.SiteIn(name, i+1, len(marker.ReplaceAllString(line[:at[0]], ""))+1, 0)
				if path.Ext(name) == ".go" {
					site.Declaration = syntax.DeclarationAt(parsed, token.Pos(offset+site.Column))
				}
				f := finding.Finding{Site: site, Rule: "rule", Subject: line[at[2]:at[3]], Service: name[:strings.IndexByte(name+"/", '/')]}
				if pattern, prefix, _ := strings.Cut(f.Subject, " "); strings.HasPrefix(pattern, "/") {
					f.Rule, f.Subject, f.Served = "publicid/route", pattern, prefix+pattern
				}
				if subject, column, ok := strings.Cut(f.Subject, " is "); ok {
					f.Rule, f.Subject, f.TableColumn = "idcolumn/type", subject, column
				}
				v.findings = append(v.findings, f)
				v.isNew = append(v.isNew, at[5] > at[4])
			}
			offset += len(marker.ReplaceAllString(line, "")) + 1
		}
	}
	return v
}

func match(root string, old, now version) []*finding.Finding {
	view := func(v version) source.Tree {
		texts := map[string][]byte{filepath.Join(root, "go.mod"): []byte("module app\n")}
		for name, text := range v.files {
			texts[filepath.Join(root, name)] = []byte(text)
		}
		return source.NewOverlay(texts)
	}
	all := maps.Clone(old.files)
	maps.Copy(all, now.files)
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return old.files[name] == now.files[name] })
	return change.Compare(root, view(old), view(now), changed).Match(old.findings, now.findings)
}

// TestMatch runs testdata/changes.txtar, whose files are named CASE/old/PATH and CASE/new/PATH.
func TestMatch(t *testing.T) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "changes.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]map[string]map[string]string{}
	for _, file := range archive.Files {
		parts := strings.SplitN(file.Name, "/", 3)
		if cases[parts[0]] == nil {
			cases[parts[0]] = map[string]map[string]string{"old": {}, "new": {}}
		}
		cases[parts[0]][parts[1]][parts[2]] = string(file.Data)
	}
	for name, sides := range cases {
		t.Run(name, func(t *testing.T) {
			now := parse(sides["new"])
			if len(now.findings) == 0 {
				t.Fatal("the case has no finding")
			}
			for i, ancestor := range match(t.TempDir(), parse(sides["old"]), now) {
				if f := now.findings[i]; now.isNew[i] != (ancestor == nil) {
					t.Errorf("%s:%d is new: %t", f.File, f.Line, ancestor == nil)
				}
			}
		})
	}
}

// FuzzMatch holds that any two texts can be compared, and that no old finding is given twice.
func FuzzMatch(f *testing.F) {
	f.Add("package a\nfunc F() { x := «s»g(`a\nb`) }", "package a\nfunc (r T) F() { x := h() }\nfunc h() int { return «s»g() }")
	f.Add("«s»", "package a; func («s») {«s»; var (")
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, old, now string) {
		given := map[*finding.Finding]bool{}
		for _, ancestor := range match(root, parse(map[string]string{"a/a.go": old, "a.sql": now}), parse(map[string]string{"a/b.go": now, "b.sql": old})) {
			if given[ancestor] && ancestor != nil {
				t.Errorf("%v is given twice", ancestor.Site)
			}
			given[ancestor] = true
		}
	})
}

// BenchmarkMove moves and edits packages that are all alike. The time of each must not grow with their number.
func BenchmarkMove(b *testing.B) {
	for _, size := range []int{600, 6000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			old, now := map[string]string{}, map[string]string{}
			for i := range size {
				old[fmt.Sprintf("old/p%d/a.go", i)] = "package a\nfunc New() string {\nid := «s»uuid.NewString()\nreturn id\n}\n"
				now[fmt.Sprintf("new/p%d/a.go", i)] = "package a\nfunc New() string {\nid := «s»uuid.NewString()\nlog(id)\nreturn id\n}\n"
			}
			root, before, after := b.TempDir(), parse(old), parse(now)
			for b.Loop() {
				if slices.Contains(match(root, before, after), nil) {
					b.Fatal("a finding is new")
				}
			}
		})
	}
}
