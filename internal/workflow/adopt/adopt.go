// Package adopt reads a repository that has no policy and drafts one, with the
// baselines under which today's code passes and any new violation fails.
package adopt

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/judge"
	"github.com/idlint/idlint/internal/result/record"
)

// Options are what the user decides. They go into the policy as given.
type Options struct {
	Extends                string // as the policy's key takes it
	Presets, Exclude, Tags []string
}

// A Check runs the rules over the whole repository. It fails unless the result is complete.
type Check func(*policy.Policy, *baseline.Set) (*record.Run, error)

// A Plan is what init is about to write.
type Plan struct {
	Policy *policy.Policy

	draft     draft
	baselines *baseline.Set
	result    *record.Run // under Policy and baselines
}

// A drafter is a draft, and what the rules find under it.
type drafter struct {
	root   string
	draft  draft
	policy *policy.Policy
	result *record.Run
	layout layout
	// sqlFiles are all that the repository has, relative and sorted.
	sqlFiles []string
	// schemesByUse are the draft's, in the order in which they are written and advised.
	schemesByUse []string
}

// maxRounds bounds the search for a stable draft. One round shows the generator, a second its prefixes, and a third what their types reveal.
const maxRounds = 6

// Prepare drafts the policy of the repository in the directory root. It writes nothing.
//
// A run costs far more than all else, so each round revises every key at once, and the last run is the one that the baselines come from.
func Prepare(root string, options Options, check Check) (*Plan, error) {
	s := &drafter{root: root, draft: draft{Options: options}}
	steps, err := s.steps()
	if err != nil {
		return nil, err
	}
	for round := 1; ; round++ {
		before := s.policy
		s.policy, err = s.load(s.draft)
		if err != nil {
			return nil, err
		}
		if before != nil && before.SameTerms(*s.policy) {
			break
		}
		s.result, err = check(s.policy, baseline.NewSet(nil))
		if err != nil {
			return nil, err
		}
		if round == maxRounds {
			break
		}
		for _, revise := range steps {
			if err := revise(); err != nil {
				return nil, err
			}
		}
	}
	return s.plan()
}

// load resolves a draft as if it were on disk.
func (s *drafter) load(d draft) (*policy.Policy, error) {
	name := policy.FileNames[0]
	pol, err := policy.LoadFrom(source.NewOverlay(map[string][]byte{filepath.Join(s.root, name): d.render()}), s.root, name)
	if fault, ok := errors.AsType[source.Problem](err); ok && fault.File == filepath.Join(s.root, name) {
		return nil, fmt.Errorf("cannot draft a policy: %s", fault.Message) // its place is in no file yet
	}
	return pol, err
}

// plan puts each rule that fails a service at ratchet there, and records its findings. Levels change no record, so the last run is only judged again.
func (s *drafter) plan() (*Plan, error) {
	rows := map[string]baseline.Rows{}
	s.draft.schemes = s.schemesByUse
	s.draft.ratchets = map[string]map[string]bool{}
	for _, f := range s.result.Findings {
		if !f.Fails() {
			continue
		}
		if rows[f.Service] == nil {
			rows[f.Service], s.draft.ratchets[f.Service] = baseline.Rows{}, map[string]bool{}
		}
		rows[f.Service][f.Key()]++
		s.draft.ratchets[f.Service][f.Rule] = true
	}
	pol, err := s.load(s.draft)
	if err != nil {
		return nil, err
	}
	p := &Plan{Policy: pol, draft: s.draft, baselines: baseline.NewSet(rows), result: s.result}
	p.result.Findings = analyzers.Link(judge.Terms{Policy: pol, Baselines: p.baselines, Now: time.Now(), Whole: true}, s.result.Packages)
	return p, nil
}

// mints returns every place that makes a fresh ID.
func (s *drafter) mints() []record.Mint {
	return lists.Gather(s.result.Packages, func(pkg *record.Package) []record.Mint { return pkg.Mints })
}

func prefixUses(result *record.Run) []record.PrefixUse {
	return lists.Gather(result.Packages, func(pkg *record.Package) []record.PrefixUse { return pkg.Prefixes })
}
