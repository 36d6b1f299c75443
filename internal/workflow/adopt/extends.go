package adopt

import (
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
)

// steps returns what revises the draft after each run. A preset or a shared policy has the last word on what it sets:
// a list in the draft would replace its list, and so loosen the standard that it stands for.
func (s *drafter) steps() ([]func() error, error) {
	given, err := s.load(draft{Options: Options{Extends: s.draft.Extends, Presets: s.draft.Presets}})
	if err != nil {
		return nil, err
	}
	if s.draft.Extends != "" {
		s.draft.shared = given
	}
	s.draft.Exclude, s.draft.Tags = extended(given.Exclude, s.draft.Exclude), extended(given.BuildTags, s.draft.Tags)
	s.sqlFiles = findSQL(given)
	if err := s.setDocumentsAside(); err != nil {
		return nil, err
	}
	generators := s.reviseGenerators
	if slices.ContainsFunc(given.Services, func(s *policy.Service) bool { return s.Generator.Packages != nil }) {
		generators = s.noteGenerators
	}
	steps := []func() error{s.setCodeAside, s.reviseServices, generators}
	if !given.Registry.Present { // where a company keeps a registry, a prefix outside it is a finding
		steps = append(steps, s.reviseRegistry)
	}
	if given.ServiceAt(".").Schemes == nil {
		steps = append(steps, s.reviseSchemes)
	}
	return steps, nil
}

// extended returns the list that keeps a shared policy's items and adds others; nil if it adds none.
func extended(shared, own []string) []string {
	own = lists.Without(own, shared)
	if len(own) == 0 {
		return nil
	}
	return slices.Concat(shared, own)
}

// noteGenerators is what is left of reviseGenerators when the generators are given.
func (s *drafter) noteGenerators() error {
	for _, m := range s.mints() {
		if dir := path.Dir(m.File); m.InGenerator && !slices.Contains(s.draft.generators, dir) {
			s.draft.generators = append(s.draft.generators, dir)
		}
	}
	return nil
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
