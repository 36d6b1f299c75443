package adopt

import (
	"path"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
)

// steps returns what there is to find out. A shared policy has the last word on what it sets:
// a list in the draft would replace its list, and so loosen the standard that it stands for.
func (s *drafter) steps() ([]func() error, error) {
	if s.draft.Extends == "" {
		return []func() error{s.observe, s.settleGenerators, s.settleRegistry, s.settleSchemes}, nil
	}
	shared, err := s.load(draft{Options: Options{Extends: s.draft.Extends}})
	if err != nil {
		return nil, err
	}
	s.draft.shared = shared
	s.draft.Exclude, s.draft.Tags = extended(shared.Exclude, s.draft.Exclude), extended(shared.BuildTags, s.draft.Tags)
	steps := []func() error{s.observe, s.settleGenerators}
	if slices.ContainsFunc(shared.Services, func(s *policy.Service) bool { return s.Generator.Packages != nil }) {
		steps = []func() error{s.observe, s.settleServices}
	}
	if !shared.Registry.Present { // where a company keeps a registry, a prefix outside it is a finding
		steps = append(steps, s.settleRegistry)
	}
	return append(steps, s.settleSchemes), nil
}

// extended returns the list that keeps a shared policy's items and adds others; nil if it adds none.
func extended(shared, own []string) []string {
	own = slices.DeleteFunc(slices.Clone(own), func(item string) bool { return slices.Contains(shared, item) })
	if len(own) == 0 {
		return nil
	}
	return slices.Concat(shared, own)
}

// settleServices is what is left of settleGenerators when the generators are given.
func (s *drafter) settleServices() error {
	s.draft.services = layoutOf(findModules(s.root), s.result.Packages).services()
	for _, m := range s.mints() {
		if dir := path.Dir(m.File); m.InGenerator && !slices.Contains(s.draft.generators, dir) {
			s.draft.generators = append(s.draft.generators, dir)
		}
	}
	return s.observe()
}

// ownServices returns the services that the draft declares: none if the shared policy has its own.
func (d draft) ownServices() []service {
	if len(d.sharedServices()) > 0 {
		return nil
	}
	return d.services
}

func (d draft) sharedServices() (names []string) {
	if d.shared == nil {
		return nil
	}
	for _, s := range d.shared.Services {
		if s.Declared {
			names = append(names, s.Name)
		}
	}
	return names
}
