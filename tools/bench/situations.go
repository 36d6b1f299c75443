package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// situations are in the order in which they run. init goes last, as it replaces the policy.
var situations = []struct {
	name    string
	measure func(*bench) error
}{
	{"cold", (*bench).cold},
	{"warm", (*bench).warm},
	{"edit", (*bench).edited},
	{"unchanged", (*bench).unchanged},
	{"plugin", func(b *bench) error { return b.host("The plugin in golangci-lint", b.golangciWith("plugin")) }},
	{"govet", (*bench).besideGovet},
	{"vet", (*bench).besideVet},
	{"lsp", (*bench).servers},
	{"endurance", (*bench).endurance},
	{"commands", (*bench).commands},
}

func (b *bench) cold() error {
	idlint, peer := b.standalone(), b.golangciWith("forbidigo")
	idlint.goCache, peer.goCache = b.path("cold-idlint"), b.path("cold-peer")
	empty := remover(idlint.cache, idlint.goCache, peer.cache, peer.goCache)
	if err := b.compare("Every cache empty, modules downloaded", b.coldRuns, empty, idlint, peer, tool{}); err != nil || peer.args == nil {
		return err
	}
	if b.goCache != b.path("gocache") {
		return nil
	}
	// What the peer compiled saves minutes of warming up.
	return errors.Join(os.RemoveAll(b.goCache), os.Rename(peer.goCache, b.goCache))
}

func (b *bench) warm() error {
	idlint, peer := b.standalone(), b.golangciWith("forbidigo")
	return b.compareWarm("Go's build cache warm, the linter's own empty", remover(idlint.cache, peer.cache), tool{})
}

func (b *bench) edited() error {
	return b.compareWarm("A function added to `"+filepath.ToSlash(b.edit)+"`", b.addFunction, tool{})
}

func (b *bench) unchanged() error { return b.compareWarm("Nothing changed", nothing, b.grep()) }

func (b *bench) compareWarm(title string, before func() error, grep tool) error {
	idlint, peer := b.standalone(), b.golangciWith("forbidigo")
	if _, err := b.rounds(1, nothing, idlint, peer, grep); err != nil {
		return err
	}
	return b.compare(title, b.runs, before, idlint, peer, grep)
}

func (b *bench) compare(title string, runs int, before func() error, idlint, peer, grep tool) error {
	samples, err := b.rounds(runs, before, idlint, peer, grep)
	if err == nil {
		b.comparisons = append(b.comparisons, comparison(title, samples[0], samples[1], samples[2]))
	}
	return err
}

// host times the analyzers in a host that compiles the code first.
func (b *bench) host(title string, t tool) error {
	if t.args == nil {
		return nil
	}
	if _, err := b.output(b.dir, "go", "list", "-export", "-deps", "./..."); err != nil {
		return err
	}
	if err := b.extra(title+", first run, build cache warm", 1, nothing, t); err != nil {
		return err
	}
	if err := b.extra(title+", a function added", b.runs, b.addFunction, t); err != nil {
		return err
	}
	return b.extra(title+", nothing changed", b.runs, nothing, t)
}

// besideVet also times the go command's own checks with nothing changed, which is what the go command costs by itself.
func (b *bench) besideVet() error {
	plain := tool{args: []string{"go", "vet", "./..."}}
	if err := b.host("`go vet -vettool`", b.vet()); err != nil {
		return err
	}
	if _, err := b.time(plain); err != nil {
		return err
	}
	return b.extra("Plain `go vet`, nothing changed", b.runs, nothing, plain)
}

// besideGovet times what the plugin adds to a golangci-lint that already has a linter with facts.
func (b *bench) besideGovet() error {
	alone, both := b.golangciWith("govet"), b.golangciWith("govet-plugin")
	if _, err := b.rounds(1, nothing, alone); err != nil || alone.args == nil {
		return err
	}
	for _, state := range []struct {
		title  string
		before func() error
	}{{"its cache empty", remover(alone.cache, both.cache)}, {"nothing changed", nothing}} {
		samples, err := b.rounds(b.runs, state.before, alone, both)
		if err != nil {
			return err
		}
		added := 100 * (samples[1].time.Seconds()/samples[0].time.Seconds() - 1)
		b.extras = append(b.extras,
			extra("golangci-lint with govet, "+state.title, samples[0]),
			extra(fmt.Sprintf("The same with the plugin (%+.0f%%)", added), samples[1]))
	}
	return nil
}

func (b *bench) commands() error {
	if _, err := b.time(b.standalone()); err != nil {
		return err
	}
	if err := b.extra("`idlint inventory`, nothing changed", b.runs, nothing, b.standalone("inventory")); err != nil {
		return err
	}
	if err := b.extra("`idlint ratchet guard`, nothing changed", b.runs, nothing, b.standalone("ratchet", "guard", "--base=HEAD")); err != nil {
		return err
	}
	return b.extra("`idlint init`, its cache empty", b.runs, b.unadopt, b.standalone("init"))
}

// unadopt removes every trace of idlint.
func (b *bench) unadopt() error {
	return errors.Join(os.RemoveAll(b.standalone().cache), filepath.WalkDir(b.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == baseline.FileName || slices.Contains(policy.FileNames, entry.Name())) {
			return os.Remove(path)
		}
		return err
	}))
}

func (b *bench) extra(title string, runs int, before func() error, t tool) error {
	samples, err := b.rounds(runs, before, t)
	if err == nil {
		b.extras = append(b.extras, extra(title, samples[0]))
	}
	return err
}

// rounds times the tools in turn, so that a busy moment hits all alike. One that is not at hand gets a zero sample.
func (b *bench) rounds(runs int, before func() error, tools ...tool) ([]sample, error) {
	samples, times := make([]sample, len(tools)), make([][]time.Duration, len(tools))
	for range runs {
		if err := before(); err != nil {
			return nil, err
		}
		for i, t := range tools {
			if t.args == nil {
				continue
			}
			s, err := b.time(t)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], s.time)
			samples[i] = sample{median(times[i]), max(s.peak, samples[i].peak)}
		}
	}
	return samples, nil
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func nothing() error { return nil }

// remover returns a function that removes directories; "" stands for none.
func remover(dirs ...string) func() error {
	return func() error { return errors.Join(lists.Map(dirs, os.RemoveAll)...) }
}
