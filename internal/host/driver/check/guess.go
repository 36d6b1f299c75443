package check

import (
	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// A guess is the second analysis of a package, made beside the first with what arrived in the last run.
// Few keystrokes change that, so the link step mostly finds its work done.
type guess struct {
	linked *model.Linked
	result *record.Package // nil if it failed, which the link step then meets itself
}

// startGuess starts one for a package that is being typed in, if anything arrived there. The caller must wait for it.
func (w *wave) startGuess(t *task, checked *checked) (wait func()) {
	if w.Kept == nil || w.kept != w.Kept || t.state != open || t.unsound || w.Kept.arrived[t.ID()] == nil {
		return func() {}
	}
	t.guess.linked = w.Kept.arrived[t.ID()]
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { _ = recover() }()
		if results, err := w.suite(t, w.newPass(t, facts{}, checked), t.guess.linked); err == nil {
			t.guess.result = results[analyzers.Records].(*record.Package)
		}
	}()
	return func() { <-done }
}

// noteArrivals keeps what has arrived for the next run's guesses.
func (c *checker) noteArrivals(units []*unit) {
	if c.Kept == nil {
		return
	}
	c.Kept.arrived = map[string]*model.Linked{}
	for _, u := range units {
		c.Kept.arrived[u.ID()] = u.linked
	}
}
