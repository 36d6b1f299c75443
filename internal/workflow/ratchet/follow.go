package ratchet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/workflow/lineage"
)

// A follower gives findings over their allowance the rows that their code had elsewhere.
// Its keys are relative to the policy, as the run's are.
type follower struct {
	run       Run
	asked     func(baseline.Key) bool // chooses the rows from or to which an allowance may go
	old, rows baseline.Rows           // as they were read, and as they will be written
	found     baseline.Rows           // at ratchet
	committed map[int]bool            // the findings, by index, whose code the first commit has; nil until that is known

	moved     int
	hindrance error // why some commit could not be asked
}

// failing returns the rules that have findings over their allowance, and of which rows allow fewer somewhere than earlier did.
func (f *follower) failing(earlier baseline.Rows) map[string]bool {
	lost, rules := map[string]bool{}, map[string]bool{}
	for key, count := range earlier {
		lost[key.Rule] = lost[key.Rule] || count > min(f.rows[key], f.found[key])
	}
	for key := range excess(f.found, f.rows) {
		if lost[key.Rule] {
			rules[key.Rule] = true
		}
	}
	return rules
}

// follow asks one commit after another, for as long as that could help.
func (f *follower) follow(ctx context.Context, ref string) error {
	if len(excess(f.found, f.rows)) == 0 && ref == "" {
		return nil
	}
	repo, err := gittree.Open(f.run.Request.Policy.Root)
	var commits []string
	if err == nil {
		commits, err = earlierCommits(repo, ref)
	}
	if err != nil && ref == "" {
		f.hindrance = errors.New("there is no git commit to compare with")
		return nil
	}
	for _, id := range commits {
		if err == nil && len(excess(f.found, f.rows)) > 0 {
			err = f.followFrom(ctx, repo, id)
		}
	}
	return err
}

// earlierCommits returns the commits that may have the code as the rows know it: the one that is checked out; and for
// a move that is committed already, the last of this branch that wrote a baseline, and the one where the branch began.
func earlierCommits(repo *gittree.Repository, ref string) ([]string, error) {
	if ref != "" {
		id, err := repo.MergeBase(ref)
		return []string{id}, err
	}
	head, err := repo.Head()
	fork := repo.ForkPoint()
	if fork == head.ID {
		fork = ""
	}
	commits := []string{head.ID, repo.LastChange(baseline.FileName, fork), fork}
	return slices.Compact(slices.DeleteFunc(commits, func(id string) bool { return id == "" })), err
}

func (f *follower) followFrom(ctx context.Context, repo *gittree.Repository, id string) (err error) {
	base, err := lineage.Open(repo, id)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	allowed := f.allowances(base)
	failing := f.failing(allowed)
	if len(failing) == 0 {
		return nil
	}
	traced, err := base.Trace(ctx, []Run{f.run}, func(found finding.Finding) bool { return atRatchet(found) && failing[found.Rule] })
	if err != nil {
		return err
	}
	if len(traced.Problems) > 0 {
		f.hindrance = fmt.Errorf("the commit %.10s does not load: %w", id, traced.Problems[0])
	}
	inherited, origins, committed := baseline.Rows{}, map[baseline.Key][]baseline.Key{}, map[int]bool{}
	for i, found := range f.run.Result.Findings {
		// Code that one commit deleted and the working tree has written again has not moved.
		committed[i] = traced.Ancestors[i] != nil
		if !committed[i] || f.committed != nil && !f.committed[i] {
			continue
		}
		if from := f.local(base, traced.Ancestors[i].Key()); atRatchet(found) && found.Status != finding.Ignored && allowed[from] > 0 {
			allowed[from]--
			inherited[found.Key()]++
			origins[found.Key()] = append(origins[found.Key()], from)
		}
	}
	if f.committed == nil {
		f.committed = committed
	}
	for key, list := range origins {
		for _, from := range list {
			if from != key && f.rows[key] < inherited[key] && (f.asked(key) || f.asked(from)) {
				f.rows[key]++
				f.moved++
			}
		}
	}
	return nil
}

// allowances returns today's rows and those of all the baselines of a base. So a row that was pruned
// while its code was out of sight, as in the midst of a move, is not lost.
func (f *follower) allowances(base *lineage.Base) baseline.Rows {
	all := maps.Clone(f.old)
	for _, file := range base.Commit.Files() {
		if path.Base(file) != baseline.FileName {
			continue
		}
		rows, _, _ := baseline.Resolve(base.Commit, base.Repository.Root, path.Dir(file)) // one that is damaged allowed nothing
		for key, count := range rows {
			key = f.local(base, key)
			all[key] = max(all[key], count)
		}
	}
	return all
}

// local makes a key relative to the policy rather than to the repository's root.
func (f *follower) local(base *lineage.Base, key baseline.Key) baseline.Key {
	key.Package = source.Relative(f.run.Request.Policy.Root, base.Abs(key.Package))
	return key
}
