package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
)

func TestFleetCompilesAndHasFindings(t *testing.T) {
	b := &bench{options: options{fleet: 2, goCache: t.TempDir()}, ctx: t.Context(), dir: filepath.Join(t.TempDir(), "code")}
	for _, step := range []func() error{b.fill, b.chooseEdit, b.addFunction} {
		if err := step(); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := os.ReadFile(filepath.Join(b.dir, "platform", "ids", "ids.go")); err != nil || !strings.Contains(string(text), "AddedByBench1") {
		t.Errorf("edited %s, not the package that most import: %v", b.edit, err)
	}
	pol, err := policy.Load(source.Disk{}, b.dir, "")
	if err != nil {
		t.Fatal(err)
	}
	result, err := driver.Run(t.Context(), driver.Request{Dir: b.dir, Policy: pol, Baselines: &baseline.Set{}})
	if err != nil || len(result.Errors) > 0 || len(result.Findings) < 2*2 {
		t.Fatalf("%v: %+v, %+v", err, result.Errors, result.Findings)
	}
}

func TestTable(t *testing.T) {
	second := time.Second
	b := &bench{comparisons: [][]string{
		comparison("Both", sample{median([]time.Duration{9 * second, second, 2 * second}), 5e6}, sample{median([]time.Duration{4 * second, 6 * second}), 7e6}, sample{}),
		comparison("Alone", sample{time: second}, sample{}, sample{}),
	}}
	var out strings.Builder
	const want = "| Both | 2.000 s | 5.000 s | 2.5× |  | 5 MB | 7 MB |\n| Alone | 1.000 s |  |  |  |  |  |\n"
	if err := b.print(&out); err != nil || !strings.HasSuffix(out.String(), want) {
		t.Errorf("%v:\n%s", err, &out)
	}
}

func TestBadArguments(t *testing.T) {
	for _, args := range []string{"", "a b", "-fleet=2 a", "-runs=0 a", "-situations=lukewarm a", "-edit=../x.go a"} {
		if _, err := parseOptions(strings.Fields(args)); err == nil {
			t.Errorf("%q is accepted", args)
		}
	}
}
