package corpus

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// TestHostsAgree holds every host to the standalone driver's findings in Go files, place and text, warnings included.
func TestHostsAgree(t *testing.T) {
	var together, alone []*Case
	for _, c := range cases(t) {
		switch {
		case c.Standalone != "":
		case c.Dir != "." || slices.ContainsFunc(c.Files, needsOwnRun):
			alone = append(alone, c)
		default:
			together = append(together, c)
		}
	}
	for _, h := range hosts {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			t.Run("together", func(t *testing.T) { checkTogether(t, h, together) })
			for _, c := range alone {
				t.Run(c.Name, func(t *testing.T) {
					t.Parallel()
					compare(t, c, checkAlone(t, h, c))
				})
			}
		})
	}
}

func needsOwnRun(file txtar.File) bool {
	return isGoMod(file) || bytes.Contains(file.Data, []byte("build-tags:"))
}

func openStrictly(t *testing.T, h host, files []txtar.File) *checkout {
	s := h.open(t, files)
	s.warnings, s.config = true, []string{"generated: strict", "generated: disable"}
	return s
}

// checkTogether checks many cases in one run, since a host spends nearly all its time on their dependencies.
// Each becomes a directory of the module example.com, with a name as long as "app" so that no column moves.
func checkTogether(t *testing.T, h host, list []*Case) {
	ownPath := regexp.MustCompile(regexp.QuoteMeta(Module) + `\b`)
	dirOf := func(i int) string { return fmt.Sprintf("c%02s", strconv.FormatInt(int64(i), 36)) }
	files := []txtar.File{{Name: "go.mod", Data: []byte("module example.com\n")}, {Name: "root.go", Data: []byte("package root\n")}}
	for i, c := range list {
		files = append(files, txtar.File{Name: dirOf(i) + "/.git/description"}) // the root of a case that has no policy
		for _, file := range c.Files {
			files = append(files, txtar.File{Name: dirOf(i) + "/" + file.Name, Data: ownPath.ReplaceAll(file.Data, []byte("example.com/"+dirOf(i)))})
		}
	}
	byDir := map[string][]Finding{}
	for _, f := range openStrictly(t, h, files).check(".", "./...") {
		dir, file, _ := strings.Cut(f.File, "/")
		f.File, f.Text = file, strings.ReplaceAll(f.Text, "example.com/"+dir, Module)
		byDir[dir] = append(byDir[dir], f)
	}
	for i, c := range list {
		t.Run(c.Name, func(t *testing.T) { compare(t, c, byDir[dirOf(i)]) })
	}
}

// checkAlone runs a host in each module of a case, as the go command needs.
func checkAlone(t *testing.T, h host, c *Case) []Finding {
	s := openStrictly(t, h, c.Files)
	var modules []string
	for _, file := range c.Files {
		if dir := path.Dir(file.Name); isGoMod(file) && source.Within(dir, c.Dir) && !strings.Contains("/"+dir, "/vendor/") {
			modules = append(modules, dir)
		}
	}
	if modules == nil {
		modules = []string{c.Dir}
	}
	var all []Finding
	for _, dir := range modules {
		pol, err := policy.Load(source.Disk{}, path.Join(s.root, dir), "")
		if err != nil {
			t.Fatal(err)
		}
		s.tags = strings.Join(pol.BuildTags, ",")
		// Go 1.26's vet repeats, from its cache, what it found in the modules that this one imports.
		all = append(all, slices.DeleteFunc(s.check(dir, "./..."), func(f Finding) bool { return slices.Contains(all, f) })...)
	}
	return all
}

func compare(t *testing.T, c *Case, got []Finding) {
	want := withoutDetails(standalone(t, c))
	for _, f := range want {
		if i := slices.Index(got, f); i >= 0 {
			got = slices.Delete(got, i, i+1)
		} else if isGo(f) && c.Linked == "" && !needsWholeRepository(c, f) {
			t.Errorf("only standalone: %s", f)
		}
	}
	for _, f := range got {
		// A host cannot report in a registry that is not Go, so it reports the fault at each use of the prefix.
		inRegistry := func(g Finding) bool { return !isGo(g) && g.Rule == f.Rule && path.Dir(g.Rule) == "prefixregistry" }
		if !slices.ContainsFunc(want, inRegistry) {
			t.Errorf("only this host:  %s", f)
		}
	}
}

func isGo(f Finding) bool { return strings.HasSuffix(f.File, ".go") }

var (
	rivalPackage    = regexp.MustCompile(`here and for \w+ in (\S+); .*\[prefixregistry/collision\]$`)
	unusedCollision = regexp.MustCompile(`prefixregistry(/collision)?(,\S+)? suppresses nothing`)
)

// needsWholeRepository reports whether f is a collision with a package that is not imported, is about a generated server, or calls a directive for one unused.
func needsWholeRepository(c *Case, f Finding) bool {
	if rival := rivalPackage.FindStringSubmatch(f.Text); rival != nil {
		return !slices.ContainsFunc(c.Files, func(file txtar.File) bool {
			return path.Dir(file.Name) == path.Dir(f.File) && bytes.Contains(file.Data, []byte(strconv.Quote(rival[1])))
		})
	}
	return unusedCollision.MatchString(f.Text) || strings.HasPrefix(f.Text, "the generated route ")
}

// withoutDetails returns the findings as the other hosts print them.
func withoutDetails(findings []Finding) []Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i].Details = Details{}
	}
	return findings
}
