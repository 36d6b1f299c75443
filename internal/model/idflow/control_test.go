package idflow_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/corpus"
)

// In these statements, BLOCK stands for more of them and COND for a condition. LABEL is the statement's own.
var compound = []string{
	"if COND {\nBLOCK}",
	"if COND {\nBLOCK} else {\nBLOCK}",
	"if COND {\nBLOCK} else if COND {\nBLOCK}",
	"LABEL:\nfor coin() {\nif coin() {\ncontinue LABEL\n}\nLOOP}",
	"LABEL:\nfor range rand.IntN(9) {\nLOOPif coin() {\nbreak LABEL\n}\n}",
	"LABEL:\nfor {\nLOOPif coin() {\nbreak LABEL\n}\n}",
	"switch {\ncase COND:\nBLOCKcase COND:\nBLOCK}",
	"switch rand.IntN(3) {\ncase 0:\nBLOCKfallthrough\ndefault:\nif coin() {\nbreak\n}\nBLOCKcase 1:\nBLOCK}",
	"switch []any{1, true}[rand.IntN(2)].(type) {\ncase int:\nBLOCKdefault:\nBLOCK}",
	"{\na, b := channels()\nselect {\ncase <-a:\nBLOCKcase <-b:\nBLOCK}\n}",
	"if coin() {\ngoto LABEL\n}\nBLOCKLABEL:\n;",
	"LABEL:\n;\nBLOCKif coin() {\ngoto LABEL\n}",
	"if COND {\nBLOCKJUMP\n}",
}

// A program draws a function's body from simple statements, in which LINE is a number that no other has.
type program struct {
	*rapid.T
	simple, conditions []string
	count              int
}

func (p *program) block(depth int, jumps []string) string {
	var text strings.Builder
	for range rapid.IntRange(1, 3).Draw(p.T, "statements") {
		p.count++
		label := fmt.Sprint("l", p.count)
		if depth == 0 || rapid.Bool().Draw(p.T, "simple") {
			text.WriteString(strings.ReplaceAll(rapid.SampledFrom(p.simple).Draw(p.T, "statement"), "LINE", fmt.Sprint(p.count)) + "\n")
			continue
		}
		stmt := strings.ReplaceAll(rapid.SampledFrom(compound).Draw(p.T, "statement"), "LABEL", label)
		stmt = fill(stmt, "COND", func() string { return rapid.SampledFrom(p.conditions).Draw(p.T, "condition") })
		stmt = fill(stmt, "JUMP", func() string { return rapid.SampledFrom(jumps).Draw(p.T, "jump") })
		stmt = fill(stmt, "BLOCK", func() string { return p.block(depth-1, jumps) })
		inLoop := append(slices.Clip(jumps), "break "+label, "continue "+label)
		text.WriteString(fill(stmt, "LOOP", func() string { return p.block(depth-1, inLoop) }) + "\n")
	}
	return text.String()
}

func fill(text, hole string, with func() string) string {
	for strings.Contains(text, hole) {
		text = strings.Replace(text, hole, with(), 1)
	}
	return text
}

// prelude runs each function often enough to take every way through it that matters.
const prelude = `package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"runtime"

	"example.com/app/ids"
)

func coin() bool { return rand.IntN(2) == 0 }

func channels() (a, b chan int) {
	if a = make(chan int); coin() {
		close(a)
		return a, nil
	}
	close(a)
	return nil, a
}

func die() { panic(0) }

func valid(s string) bool { return s != "malformed" && coin() }

func validate(s string) error {
	if !valid(s) {
		return http.ErrAbortHandler
	}
	return nil
}

var seen = map[string]bool{}

func see(format string, args ...any) { seen[fmt.Sprintf(format, args...)] = true }

func mint(prefix string) {
	_, _, line, _ := runtime.Caller(1)
	see("%d %q", line, prefix)
	_ = func() { ids.New(prefix) }
}

func expose(line int, id string) {
	if id == "malformed" {
		see("%d", line)
	}
	_ = func() { log.Print(id) }
}

func here() int { _, _, line, _ := runtime.Caller(1); return line }

func main() {
	r := &http.Request{Header: http.Header{"X-Request-Id": {"malformed"}}}
	for _, f := range functions {
		for range 20_000 {
			func() {
				defer func() { _ = recover() }()
				f(r)
			}()
		}
	}
	for text := range seen {
		fmt.Println(text)
	}
}
`

// agree holds what idlint says of random functions to what they do when they run.
func agree(t *testing.T, head, tail string, simple, conditions []string, describe func(corpus.Finding) string) {
	source, list := prelude, ""
	for seed := range 60 {
		body := rapid.Custom(func(t *rapid.T) string {
			p := &program{T: t, simple: simple, conditions: conditions}
			return p.block(2, []string{"return", "panic(0)", "die()"})
		}).Example(seed)
		source += fmt.Sprintf("\nfunc f%d(r *http.Request) {\n%s\n%s%s\n}\n", seed, head, body, tail)
		list += fmt.Sprintf("f%d, ", seed)
	}
	source += "\nvar functions = []func(*http.Request){" + list + "}\n"
	root := corpus.Lay(t, []txtar.File{
		{Name: ".idlint.yml", Data: []byte(policyFile)},
		{Name: "ids/ids.go", Data: []byte(generator)},
		{Name: "main.go", Data: []byte(source)},
	})
	run := exec.Command("go", "run", ".")
	run.Dir = root
	out, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	happens := strings.Split(strings.TrimSpace(string(out)), "\n")
	findings, err := corpus.Findings(t, root, ".")
	if err != nil || len(happens) < 10 {
		t.Fatalf("%d events, and the error %v", len(happens), err)
	}
	var reported []string
	for _, f := range findings {
		reported = append(reported, describe(f))
		if !slices.Contains(happens, describe(f)) {
			t.Errorf("reported, but never happens: %s", f)
		}
	}
	for _, event := range happens {
		if !slices.Contains(reported, event) {
			t.Errorf("happens, but is not reported: %s", event)
		}
	}
	if t.Failed() {
		t.Log(source)
	}
}

func TestReportedPrefixesAreThoseThatArrive(t *testing.T) {
	t.Parallel()
	simple := []string{`p = "pLINE"`, `p = "pLINE"`, `q = "qLINE"`, `p, q = q, p`, `q = p`, `mint(p)`, `mint(q)`}
	agree(t, `p, q := "p", "q"`, "mint(p)\nmint(q)", simple, []string{"coin()"}, func(f corpus.Finding) string {
		return fmt.Sprint(f.Line, " ", strings.Fields(f.Text)[1])
	})
}

func TestReportedHeadersAreThoseThatArriveMalformed(t *testing.T) {
	t.Parallel()
	simple := []string{`id = "fresh"`, `expose(line, id)`, "if err := validate(id); err != nil {\nreturn\n}"}
	conditions := []string{"coin()", "valid(id)", "!valid(id)", "!valid(id)", "coin() && !valid(id)", "coin() || !valid(id)", "validate(id) == nil"}
	agree(t, `id, line := r.Header.Get("X-Request-Id"), here()`, "expose(line, id)", simple, conditions, func(f corpus.Finding) string {
		return fmt.Sprint(f.Line)
	})
}
