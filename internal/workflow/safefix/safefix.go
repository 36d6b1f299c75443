// Package safefix checks fixes against the whole program before they are made: for --fix, and for the language server.
package safefix

import (
	"context"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/program"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/workflow/inject"
)

// Sift returns those of the changes for some findings that compile together, in every build and with the tests,
// and that mint from no generator which may be nil. For each other file it says why, with paths as the session shows them.
func Sift(ctx context.Context, s *session.Session, fixed []inject.Target, changes []fix.Change) (sound []fix.Change, withheld map[string]string, err error) {
	code, err := program.Open(ctx, s.Files, inject.PoliciesOf(fixed), s.Tags)
	if err != nil {
		return nil, nil, err
	}
	doubts, err := inject.Vet(ctx, code, slices.DeleteFunc(slices.Clone(fixed), func(t inject.Target) bool { return t.Fix == nil || t.Fix.Generator == "" }))
	if err != nil {
		return nil, nil, err
	}
	withheld = map[string]string{}
	for path, doubt := range doubts {
		withheld[path] = "its generator may be nil: " + doubt.Text(s.Dir) + "; try `idlint inject`"
	}
	changes = slices.DeleteFunc(slices.Clone(changes), func(c fix.Change) bool { return withheld[c.Path] != "" })
	sound, refusals, err := fix.Sift(changes, func(texts map[string][]byte) ([]source.Problem, error) { return code.Verify(ctx, texts) })
	for _, refusal := range refusals {
		withheld[refusal.Path] = "that would break a build: " + refusal.Cause.Text(s.Dir)
	}
	return sound, withheld, err
}

// Objection is [Sift] for the change that answers one finding. It is "" if that change is sound.
func Objection(ctx context.Context, s *session.Session, pol *policy.Policy, f finding.Finding, change fix.Change) (string, error) {
	_, withheld, err := Sift(ctx, s, []inject.Target{{Finding: f, Path: pol.Abs(f.File), Policy: pol}}, []fix.Change{change})
	return withheld[change.Path], err
}
