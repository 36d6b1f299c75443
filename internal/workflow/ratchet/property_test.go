package ratchet_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage/change"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

var sequences = flag.Uint64("sequences", 9, "how many sequences of refactorings go through both gates; 200 times as many are matched in memory")

// play makes a sequence of changes, and calls between after each but the last. By the seed, it only refactors,
// adds a violation on the way, or puts a new violation in the place of an old one. It reports whether it added one.
func play(p *program, seed uint64, between func()) (added bool) {
	steps := 1 + p.random.IntN(6)
	violateAt := p.random.IntN(steps)
	switch seed % 9 {
	case 5:
		added, steps = p.swap(), steps/3
	case 8:
		added, steps = p.imitate(), 0
	case 6:
		if f := pick(p, p.funcs); p.edit(f) != "" {
			p.log = append(p.log, f.name+": edit")
		}
	}
	for i := range steps {
		if i > 0 {
			between()
		}
		if seed%3 == 1 && i == violateAt {
			p.violate()
			added = true
		}
		p.refactor()
	}
	return added || seed%9 == 2 && p.trade()
}

const fleetPolicy = minters + `routes: {funcs: [example.com/kit.Route]}
rules: {noinlineuuid/mint: ratchet, publicid/route: ratchet}
services: {shop: {}, mail: {}}
`

// Refactorings pass both gates after prune. A sequence that adds a violation does not, even with a row written by hand.
func TestGatesPassRefactoringsAndNothingElse(t *testing.T) {
	t.Parallel()
	for seed := range *sequences {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			p := newProgram(seed)
			r := newRepository(t, module+"-- .idlint.yml --\n"+fleetPolicy+"-- shop/doc.go --\npackage shop\n-- mail/doc.go --\npackage mail\n")
			written := r.replace(nil, p.files())
			r.allowAll()
			r.commit()
			r.git("checkout", "-qb", "work")
			added := play(p, seed, func() {
				written = r.replace(written, p.files())
				if p.random.IntN(3) == 0 {
					r.prune()
					p.log = append(p.log, "prune")
				}
				if p.random.IntN(2) == 0 {
					r.commit()
					p.log = append(p.log, "commit")
				}
			})
			r.replace(written, p.files())
			r.prune()
			story := strings.Join(p.log, "\n")
			if passes := !slices.ContainsFunc(r.check().Result.Findings, finding.Finding.Fails) && r.guard().Passes(); passes == added {
				t.Fatalf("both gates pass: %t, after\n%s", passes, story)
			}
			if r.allowAll(); r.guard().Passes() == added {
				t.Fatalf("with a row for every finding the guard passes: %t, after\n%s", added, story)
			}
		})
	}
}

// replace deletes the old files and writes the new ones, which it returns.
func (r repository) replace(old, files map[string]string) map[string]string {
	for name := range old {
		if err := os.Remove(filepath.Join(r.root, name)); err != nil {
			r.Fatal(err)
		}
	}
	for name, text := range files {
		r.write(name, text)
	}
	return files
}

func (r repository) check() ratchet.Run {
	r.Helper()
	req, err := r.session().Request(nil)
	if err != nil {
		r.Fatal(err)
	}
	result, err := driver.Run(r.Context(), req)
	if err != nil || len(result.Errors) > 0 {
		r.Fatal(err, result.Errors)
	}
	return ratchet.Run{Request: req, Result: result}
}

func (r repository) prune() {
	r.Helper()
	if _, err := ratchet.Prune(r.Context(), r.check(), nil, ""); err != nil {
		r.Fatal(err)
	}
}

// allowAll writes the baselines that hold exactly today's findings.
func (r repository) allowAll() {
	r.Helper()
	run := r.check()
	for _, s := range baseline.Owners(run.Request.Policy) {
		rows := baseline.Rows{}
		for _, f := range run.Result.Findings {
			if f.Service == s.Name && f.Level.String() == "ratchet" {
				rows[f.Key()]++
			}
		}
		if err := baseline.Write(run.Request.Policy, s, rows); err != nil {
			r.Fatal(err)
		}
	}
}

// The same sequences, and many more, without git or the go command: something is new exactly if a violation was added.
func TestLineageFollowsRefactorings(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	view := func(files map[string]string) source.Tree {
		texts := map[string][]byte{filepath.Join(root, "go.mod"): []byte("module example.com/app\n")}
		for name, text := range files {
			texts[filepath.Join(root, name)] = []byte(text)
		}
		return source.NewOverlay(texts)
	}
	for seed := range 200 * *sequences {
		p := newProgram(seed)
		old := p.files()
		added := play(p, seed, func() {})
		now := p.files()
		if seed%6 < 2 { // real code calls most of its variables id
			for _, files := range []map[string]string{old, now} {
				for name, text := range files {
					files[name] = variable.ReplaceAllString(text, "id")
				}
			}
		}
		all := maps.Clone(old)
		maps.Copy(all, now)
		changed := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return old[name] == now[name] })
		findings := violations(now)
		var fresh []string
		for i, ancestor := range change.Compare(root, view(old), view(now), changed).Match(violations(old), findings) {
			if ancestor == nil {
				fresh = append(fresh, fmt.Sprintf("%s:%d in %s", findings[i].File, findings[i].Line, findings[i].Declaration))
			}
		}
		if added != (len(fresh) > 0) {
			t.Errorf("seed %d: new are %q, after\n%s", seed, fresh, strings.Join(p.log, "\n"))
		}
	}
}

var variable = regexp.MustCompile(`\w+ID\b`)

// violations returns what the rules would find in the files of a program.
func violations(files map[string]string) (findings []finding.Finding) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		declaration := ""
		for i, line := range strings.Split(files[name], "\n") {
			if rest, ok := strings.CutPrefix(line, "func "); ok {
				declaration, _, _ = strings.Cut(rest, "(")
			}
			if at := strings.Index(line, "kit."); at >= 0 && line[0] == '\t' && !strings.Contains(line, "kit.ID") {
				site := source.Site{File: name, Line: i + 1, Column: at + 1, Declaration: declaration}
				_, served, _ := strings.Cut(strings.TrimSuffix(line, `")`), `kit.Route("`)
				findings = append(findings, finding.Finding{Site: site, Rule: "rule", Subject: line[at:], Served: served, Service: strings.Split(name, "/")[0]})
			}
		}
	}
	return findings
}
