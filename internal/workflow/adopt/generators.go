package adopt

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
)

// Naming a generator exempts its whole package from noinlineuuid, so a doubtful
// candidate is left out: its mints are then baselined, and nothing passes unseen.

// reviseGenerators takes the packages that hand out IDs and are used as a generator.
// The first run shows them all, and a later one could no longer tell them from those that count by their names.
func (s *drafter) reviseGenerators() error {
	if s.draft.generators != nil {
		return nil
	}
	var byName []string // the default generators, which a list in the policy would replace
	for _, dir := range s.layout.packages {
		if slices.Contains(policy.DefaultGeneratorNames, path.Base(dir)) {
			byName = append(byName, dir)
		}
	}
	for _, m := range s.mints() {
		if m.InGenerator {
			byName = append(byName, path.Dir(m.File))
		}
	}
	withServices, err := s.load(s.draft)
	if err != nil {
		return err
	}
	inferred := s.confirmed(withServices, candidateGenerators(s.mints(), s.result.Packages), byName)
	s.draft.generators = slices.Compact(slices.Sorted(slices.Values(slices.Concat(byName, inferred))))
	s.draft.listGenerators = len(inferred) > 0 || len(byName) > 0 && s.draft.Extends == ""
	return nil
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
func (s *drafter) confirmed(pol *policy.Policy, candidates, byName []string) []string {
	callers := s.callingPackages(slices.Concat(candidates, byName))
	reach := func(dir string) int { return len(callers[dir]) }
	// user.NewID, which calls db.NewPublicID, only adds its prefix.
	wraps := func(dir string) bool {
		return !slices.ContainsFunc(s.mints(), func(m record.Mint) bool { return m.Library && path.Dir(m.File) == dir }) &&
			slices.ContainsFunc(candidates, func(other string) bool { return slices.Contains(callers[other], dir) })
	}
	var kept []string
	others := map[*policy.Service][]string{}
	for _, dir := range candidates {
		if service := pol.ServiceAt(dir); speaksOfIDs(path.Base(dir)) || reach(dir) > 0 && s.mintsAlone(dir) {
			kept = append(kept, dir)
		} else if reach(dir) > 0 && !wraps(dir) {
			others[service] = append(others[service], dir)
		}
	}
	dedicated := slices.Concat(kept, byName)
	for service, dirs := range others {
		best := slices.MaxFunc(dirs, func(a, b string) int { return reach(a) - reach(b) })
		rivalled := slices.ContainsFunc(dedicated, func(dir string) bool { return pol.ServiceAt(dir) == service && reach(dir) >= reach(best) })
		// Where order.NewID and user.NewID stand side by side, neither is the generator.
		hasPeer := slices.ContainsFunc(dirs, func(dir string) bool { return dir != best && reach(dir)*3 > reach(best) })
		if !rivalled && (slices.Contains(sharedNames, path.Base(best)) || !hasPeer && reach(best) > 2) {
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

// callingPackages returns, for each of some relative directories, the other packages that import it and name one of its functions that mint.
// It reads the text, since a run records such calls only for a package that is a generator already.
func (s *drafter) callingPackages(dirs []string) map[string][]string {
	var offers []offer
	for _, pkg := range s.result.Packages {
		if slices.Contains(dirs, pkg.Dir) {
			offers = append(offers, offerOf(pkg))
		}
	}
	callers := map[string][]string{}
	for _, pkg := range s.result.Packages {
		if len(offers) == 0 {
			break
		}
		text := s.textOf(pkg)
		for _, o := range offers {
			if imports(text, o.pkg) && o.minters.Match(text) {
				callers[o.pkg.Dir] = append(callers[o.pkg.Dir], pkg.Dir)
			}
		}
	}
	return callers
}

// An offer is how the text of a package's callers shows them.
type offer struct {
	pkg     *record.Package
	minters *regexp.Regexp
}

func offerOf(pkg *record.Package) offer {
	symbols := slices.Clone(pkg.HandMinters)
	for _, m := range pkg.Mints {
		if m.Wrapper != "" {
			symbols = append(symbols, m.Wrapper)
		}
	}
	for _, name := range pkg.Declarations { // those that add a prefix to another's ID
		if words := names.Of(name); words.Says(names.Mints) && words.SpeaksOfIDs() {
			symbols = append(symbols, "."+name)
		}
	}
	var selectors []string
	for _, symbol := range symbols {
		selectors = append(selectors, regexp.QuoteMeta(path.Ext(symbol))+`\b`)
	}
	return offer{pkg, regexp.MustCompile(strings.Join(selectors, "|"))}
}

// packageOf returns the import path in importpath.Name or importpath.Type.Name.
func packageOf(function string) string {
	dir, last := path.Split(function)
	name, _, _ := strings.Cut(last, ".")
	return dir + name
}
