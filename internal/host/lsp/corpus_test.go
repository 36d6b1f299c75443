package lsp_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/corpus"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/session"
)

var stride = flag.Int("stride", 25, "run every `n`th case of the corpus through the server")

// TestCorpus compares the server with the command, and then has it excuse the first finding of each rule in each file.
func TestCorpus(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(corpus.Checkout, "testdata", "corpus", "*", "*.txtar"))
	for some := range slices.Chunk(files, *stride) {
		content, err := os.ReadFile(some[0])
		must(t, err)
		name := filepath.Base(filepath.Dir(some[0])) + "/" + filepath.Base(some[0])
		c, err := corpus.Parse(name, content)
		must(t, err)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := corpus.Lay(t, c.Files)
			e := connect(t, session.Session{CacheDir: t.TempDir()}, root, root)
			e.await(e.spelledOut, e.fresh(root))
			for path, diagnostics := range e.Diagnostics() {
				tried := map[any]bool{}
				for _, d := range diagnostics {
					if !tried[d.Code] && d.Code != nil {
						tried[d.Code] = true
						e.excuse(source.Relative(root, path), d)
					}
				}
			}
		})
	}
}

// excuse takes the action that ignores a finding, if there is one, gives a reason, and undoes it all.
func (e *editor) excuse(name string, d protocol.Diagnostic) {
	count := func() int {
		e.settle()
		return len(slices.DeleteFunc(slices.Clone(e.Diagnostics()[e.path(name)]), func(o protocol.Diagnostic) bool { return o.Code != d.Code }))
	}
	e.open(name)
	text, before := e.text(name), count()
	rule := d.Code.(string)
	if !e.apply(name, d.Range, "Ignore "+rule) {
		if filepath.Ext(name) == ".go" && rule != "idlint/ignore" {
			e.t.Fatalf("%s cannot be ignored in %s:%d", rule, name, d.Range.Start.Line+1)
		}
		return
	}
	e.set(name, strings.ReplaceAll(e.text(name), "ignore "+rule+" ", "ignore "+rule+" agreed "))
	if count() >= before {
		e.t.Fatalf("%s is not excused in %s:\n%s", rule, name, e.text(name))
	}
	e.set(name, text)
}
