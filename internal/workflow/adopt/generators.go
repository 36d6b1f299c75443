package adopt

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
)

// Naming a generator exempts its whole package from noinlineuuid, so a doubtful
// candidate is left out: its mints are then baselined, and nothing passes unseen.

// settleGenerators finds the services, tries every package that hands out IDs as a generator, and keeps those that are used as one.
func (s *drafter) settleGenerators() error {
	l := layoutOf(findModules(s.root), s.result.Packages)
	s.draft.services = l.services()
	var byName []string // the default generators, which a list in the policy would replace
	for _, dir := range l.packages {
		if slices.Contains(policy.DefaultGeneratorNames, path.Base(dir)) {
			byName = append(byName, dir)
		}
	}
	for _, m := range s.mints() {
		if m.InGenerator {
			byName = append(byName, path.Dir(m.File))
		}
	}
	use := func(inferred []string) error {
		s.draft.generators = slices.Compact(slices.Sorted(slices.Values(slices.Concat(byName, inferred))))
		s.draft.listGenerators = len(inferred) > 0 || len(byName) > 0 && s.draft.Extends == ""
		return s.observe()
	}
	candidates := candidateGenerators(s.mints(), s.result.Packages)
	if err := use(candidates); err != nil {
		return err
	}
	return use(s.confirmed(candidates, byName))
}

// candidateGenerators returns the packages in which at least half of the minting is by exported functions that are named for IDs.
func candidateGenerators(mints []record.Mint, packages []*record.Package) []string {
	balance, handsOut := map[string]int{}, map[string]bool{}
	for _, pkg := range packages {
		if len(pkg.HandMinters) > 0 {
			balance[pkg.Dir], handsOut[pkg.Dir] = len(pkg.HandMinters), true
		}
	}
	for _, m := range mints {
		dir := path.Dir(m.File)
		switch {
		case !m.Library || m.InGenerator:
		case m.Wrapper != "" && (speaksOfIDs(m.Wrapper[strings.LastIndexByte(m.Wrapper, '/')+1:]) || speaksOfIDs(path.Base(dir))):
			balance[dir]++
			handsOut[dir] = true
		default:
			balance[dir]--
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(handsOut)), func(dir string) bool { return balance[dir] < 0 })
}

func speaksOfIDs(name string) bool { return names.Of(name).SpeaksOfIDs() }

// sharedNames are the names of packages that serve a whole program rather than one entity.
var sharedNames = []string{"util", "utils", "helper", "helpers", "common", "shared", "core", "types", "kit", "lib", "random"}

// confirmed returns the candidates that others call and whose name says that they are about IDs,
// the only package that mints, and for a service that has no such package, the one that most of its code turns to.
func (s *drafter) confirmed(candidates, byName []string) []string {
	callers := callingPackages(s.result.Packages)
	reach := func(dir string) int { return callers[dir] }
	var kept []string
	others := map[*policy.Service][]string{}
	for _, dir := range candidates {
		if service := s.policy.ServiceAt(dir); speaksOfIDs(path.Base(dir)) || reach(dir) > 0 && s.mintsAlone(dir) {
			kept = append(kept, dir)
		} else if reach(dir) > 0 {
			others[service] = append(others[service], dir)
		}
	}
	dedicated := slices.Concat(kept, byName)
	for service, dirs := range others {
		best := slices.MaxFunc(dirs, func(a, b string) int { return reach(a) - reach(b) })
		rivalled := slices.ContainsFunc(dedicated, func(dir string) bool { return s.policy.ServiceAt(dir) == service && reach(dir) >= reach(best) })
		// Where order.NewID and user.NewID stand side by side, neither is the generator.
		if !rivalled && (slices.Contains(sharedNames, path.Base(best)) || len(dirs) == 1 && reach(best) > 2) {
			kept = append(kept, best)
		}
	}
	return kept
}

// mintsAlone reports whether a directory calls a library's minter, and no other does.
func (s *drafter) mintsAlone(dir string) bool {
	callers := map[string]bool{}
	for _, m := range s.mints() {
		if m.Library {
			callers[path.Dir(m.File)] = true
		}
	}
	return callers[dir] && len(callers) == 1
}

// callingPackages counts, for each relative directory, the other packages that get IDs from it.
func callingPackages(results []*record.Package) map[string]int {
	dirs, counts := map[string]string{}, map[string]int{}
	for _, pkg := range results {
		dirs[pkg.Path] = pkg.Dir
	}
	for _, pkg := range results {
		called := map[string]bool{pkg.Path: true}
		for _, m := range pkg.Mints {
			if pkg := packageOf(m.Func); !called[pkg] {
				called[pkg] = true
				counts[dirs[pkg]]++
			}
		}
	}
	return counts
}

// packageOf returns the import path in importpath.Name or importpath.Type.Name.
func packageOf(function string) string {
	dir, last := path.Split(function)
	name, _, _ := strings.Cut(last, ".")
	return dir + name
}
