package cli_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var programs = flag.Int("programs", 1, "how many generated programs TestInjectKeepsProgramsRunning tries")

// TestInjectKeepsProgramsRunning generates a program of many chains, in each of which functions and structs
// use one another in random ways, down to a mint. After inject it must compile, print what it printed, and make
// one generator. A chain with no hazard in it must get all of its IDs from that.
func TestInjectKeepsProgramsRunning(t *testing.T) {
	for seed := range uint64(*programs) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := &generated{Rand: rand.New(rand.NewPCG(seed, 19)), files: map[string]*strings.Builder{}}
			dir := g.write(t)
			run := func(mayFail bool, args ...string) string {
				t.Helper()
				cmd := exec.Command(args[0], args[1:]...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS=-buildvcs=false", "GOWORK=off", "IDLINT_CACHE="+filepath.Join(dir, ".cache"))
				out, err := cmd.CombinedOutput()
				if err != nil && (!mayFail || cmd.ProcessState.ExitCode() != 1) {
					t.Fatalf("%s: %v\n%s", args, err, out)
				}
				return string(out)
			}
			before := strings.Split(run(false, "go", "run", "."), "\n")
			report := run(true, "idlint", "inject")
			if strings.Contains(report, "would not compile") || strings.Contains(report, "please report") {
				t.Errorf("inject made a wrong edit, and only its own check noticed:\n%s", report)
			}
			after := strings.Split(run(false, "go", "run", "."), "\n")
			for i, hazard := range g.hazards {
				ids, _, _ := strings.Cut(before[i], " inline")
				if !strings.HasPrefix(after[i], ids+" inline") || hazard == "" && after[i] != ids+" inline 0" {
					t.Errorf("chain %d, with the hazard %q, printed %q and now prints %q", i, hazard, before[i], after[i])
				}
			}
			if got := after[len(g.hazards)]; got != "generators 1" {
				t.Errorf("the program prints %q", got)
			}
			run(false, "go", "test", "-vet=off", "-tags=extra", "./p2")
			if again := run(true, "idlint", "inject", "--diff"); strings.Contains(again, "+++") {
				t.Errorf("a second run has changes:\n%s", again)
			}
		})
	}
}

// The library counts, so that the program prints the same IDs each time.
var generatedBase = txtar.Parse([]byte(`
-- go.mod --
module example.com/app

go 1.26.0

require github.com/google/uuid v1.6.0

replace github.com/google/uuid => ./_uuid
-- _uuid/go.mod --
module github.com/google/uuid
-- _uuid/uuid.go --
package uuid

import "strconv"

var Minted int

func NewString() string { Minted++; return strconv.Itoa(Minted) + "." }
-- ids/ids.go --
package ids

import "github.com/google/uuid"

type Generator interface{ New() string }

var Generators, Injected int

type real struct{ calls *int }

func NewGenerator() Generator { Generators++; return real{&Injected} }

func (r real) New() string { *r.calls++; return uuid.NewString() }
`))

// A generated program has three packages, each of which imports the one before it.
type generated struct {
	*rand.Rand
	files   map[string]*strings.Builder
	hazards []string // of each chain: a way in which it keeps a generator from some place, if it has one
	units   int
}

const chains = 120

func (g *generated) pick(texts ...string) string { return texts[g.IntN(len(texts))] }

// add appends to a file. In the text, @ stands for the name of a unit, and p0. and p1. are dropped within those packages.
func (g *generated) add(pkg int, file, name, text string) {
	path := fmt.Sprintf("p%d/%s", pkg, file)
	if g.files[path] == nil {
		g.files[path] = &strings.Builder{}
	}
	if file != "x_test.go" {
		text = strings.ReplaceAll(text, fmt.Sprintf("p%d.", pkg), "")
	}
	g.files[path].WriteString("\n" + strings.ReplaceAll(text, "@", name) + "\n")
}

// mostly returns one of the plain texts, or now and then a hazard, which it notes.
func (g *generated) mostly(plain, hazards []string) string {
	if g.IntN(4) > 0 {
		return g.pick(plain...)
	}
	g.hazards[len(g.hazards)-1] = g.pick(hazards...)
	return g.hazards[len(g.hazards)-1]
}

// function declares one that returns an expression, and returns an expression that calls it.
func (g *generated) function(pkg int, name, result string) string {
	shapes := [][2]string{
		{"func @() string { return $ }", "()"},
		{"func @(int, bool) string { return $ }", "(1, true)"},
		{"func @(ids ...string) string { _ = ids; return $ }", `([]string{"a"}...)`},
		{"func @(n int, rest ...int) string { return $ }", "(\n1, // one\n2, 3,\n)"},
		{"func @[T any](idGen T) string { return $ }", "[int](1)"},
		{"func @(\n\tn int, // n\n) string {\n\tif n > 0 {\n\t\treturn @(n - 1)\n\t}\n\treturn $\n}", "(2)"},
		{"func @() (id string) { defer func() { id = $ }(); return }", "()"},
		{"func @() string { c := make(chan string); go func() { c <- $ }(); return <-c }", "()"},
	}
	shape := shapes[g.IntN(len(shapes))]
	g.add(pkg, g.pick("a.go", "crlf.go"), name, strings.Replace(shape[0], "$", result, 1))
	call := fmt.Sprintf("p%d.%s", pkg, name)
	if shape[1] != "()" {
		return call + shape[1]
	}
	return strings.Replace(g.mostly([]string{"$()", "($)()"}, []string{"func() string { f := $; return f() }()"}), "$", call, 1)
}

// structure declares one whose method returns an expression, and returns an expression that builds it and calls that.
func (g *generated) structure(pkg int, name, result string) string {
	g.add(pkg, g.pick("a.go", "crlf.go"), name, g.pick("type @ struct{ N int }", "type @ struct {\n\tN int // n\n}")+`
func (`+g.pick("s *@", "*@", "_ *@", "s @", "idGen @")+`) Run() string { return `+result+` }
func (s *@) With() *@ { `+g.pick("return &@{N: s.N}", "c := *s; return &c", "return &@{s.N}")+` }
type @Config struct{ N int }
func New@(cfg @Config) *@ { return &@{N: cfg.N} }
func Make@() @ { return @{} }
type @Outer struct { @; IDGen bool }
type @Holder struct { In struct{}; Field @Outer }
type @Alias = @
var _ interface{ With() *@ } = (*@)(nil)`)
	build := g.mostly([]string{
		"v := &#{}", "v := #{N: 1}", "v := &#{1}", "v := new(#)", "v := new(#).With()", "v := %New@(#Config{N: 1})", "v := %Make@()",
		"v := &#Outer{}", "v := new(#Outer)", "v := #Holder{}.Field", "v := []*#{{}, {N: 2}}[1]", "v := [][]*#{{{\nN: 1,\n}}}[0][0]",
		"v := &#Alias{}", "v := struct{ *# }{&#{}}", "v := *new(#)",
	}, []string{
		"var v #", "var v #Outer", "v := map[int]#{}[1]", "v := make([]#, 1)[0]", "v := [2]#{{}}[1]", "v := zero[#]()", "v, _ := any(1).(#)",
		"var l []*#; decode(`[{}]`, &l); v := l[0]", "var o struct{ P *# }; decode(`{\"P\":{}}`, &o); v := o.P",
		"v := #(struct{ N int }{1})", "type twin #; v := (*#)(&twin{})", "v := func() (r #) { return }()", "c := make(chan #); close(c); v := <-c",
		"l := []#{{}}; clear(l); v := l[0]", "var v # = struct{ N int }{}", "v := &#{}; *v = zero[#]()", "v := fresh(&#{})",
		"var v *#; if v = new(#); v.N > 0 { v.N = 0 }", "v := map[int]*#{1: {}}[1]",
		"l := append([]#{{}, {}}, #{}); v := l[:cap(l)][cap(l)-1]",
	})
	call := g.pick("return v.Run()", "return v.With().Run()", "f := (&v); w := *f; return w.Run()", "w := v.With(); f := w.Run; return f()",
		"return interface{ Run() string }(v.With()).Run()")
	qualifier := fmt.Sprintf("p%d.", pkg)
	return strings.NewReplacer("#", qualifier+name, "%", qualifier, "@", name).Replace("func() string { " + build + "; " + call + " }()")
}

// helpers make values where no literal stands.
const helpers = `func zero[T any]() (value T) { return value }
func decode(text string, into any) { _ = json.Unmarshal([]byte(text), into) }
func fresh[T any](like T) T { return reflect.New(reflect.TypeOf(like).Elem()).Interface().(T) }`

func (g *generated) write(t *testing.T) string {
	var main strings.Builder
	for chain := range chains {
		g.hazards = append(g.hazards, "")
		expr := "uuid.NewString()"
		for pkg := 0; pkg < 3; pkg += g.IntN(3) {
			g.units++
			expr = []func(int, string, string) string{g.function, g.structure}[g.IntN(2)](pkg, fmt.Sprint("U", g.units), expr)
			expr += g.pick("", "", " + uuid.NewString()")
		}
		name := fmt.Sprint("Chain", chain)
		g.add(2, "a.go", name, "func @() string { return "+expr+" }")
		g.add(2, "extra.go", name, "func extra@() string { return @() }")
		g.add(2, "a_test.go", name, "func Test@(t *testing.T) { t.Log(@(), extra@()) }")
		g.add(2, "x_test.go", name, "var _ = p2.@()")
		fmt.Fprintf(&main, "\tshow(p2.%s())\n", name)
	}
	archive := &txtar.Archive{Files: append([]txtar.File{{Name: "main.go", Data: fmt.Appendf(nil, generatedMain, &main)}}, generatedBase.Files...)}
	for pkg := range 3 {
		g.add(pkg, "helpers.go", "", helpers)
	}
	for path, body := range g.files {
		archive.Files = append(archive.Files, txtar.File{Name: path, Data: []byte(withHeader(path, body.String()))})
	}
	files, err := txtar.FS(archive)
	dir := t.ArtifactDir() // which -artifacts keeps
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

const generatedMain = `package main

import (
	"fmt"

	"example.com/app/ids"
	"example.com/app/p2"
	"github.com/google/uuid"
)

func show(minted string) {
	fmt.Println(minted, "inline", uuid.Minted-ids.Injected)
	ids.Injected = uuid.Minted
}

func main() {
%s	fmt.Println("generators", ids.Generators)
}
`

func withHeader(path, body string) string {
	head := "package " + filepath.Dir(path) + "\n"
	switch filepath.Base(path) {
	case "x_test.go":
		head = "package p2_test\n"
	case "extra.go":
		head = "//go:build extra\n\n" + head
	}
	for _, imported := range []string{"encoding/json", "reflect", "testing", "github.com/google/uuid", "example.com/app/p0", "example.com/app/p1", "example.com/app/p2"} {
		if strings.Contains(body, filepath.Base(imported)+".") {
			head += fmt.Sprintf("\nimport %q\n", imported)
		}
	}
	if filepath.Base(path) == "crlf.go" {
		return "\ufeff" + strings.ReplaceAll(head+body, "\n", "\r\n")
	}
	return head + body
}
