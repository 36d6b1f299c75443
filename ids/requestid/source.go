package requestid

import (
	"errors"
	"fmt"
	"slices"

	"github.com/idlint/idlint/ids"
)

// A Source mints the request IDs of one deployment. It is safe for concurrent use.
type Source struct {
	gen        ids.Generator
	deployment string
	kept       []Opaque
}

// NewSource returns a Source for region, which is two or three lower-case ASCII
// letters or digits, or "local". There is no default region.
//
// Beside its own format, the Source accepts inbound IDs of the formats in keep.
func NewSource(gen ids.Generator, region string, keep ...Opaque) (*Source, error) {
	if !validRegion.MatchString(region) {
		return nil, fmt.Errorf(`requestid: region %q must be 2 or 3 lower-case letters or digits, or "local"`, region)
	}
	return newSource(gen, region, keep)
}

// NewSiteSource returns a Source for a deployment named by a site and an
// environment, each one to three lower-case ASCII letters or digits. Together
// they take the region's place: req_bol-dev-018f4a2b3c4d-9f8e7d6c5b4a3928.
func NewSiteSource(gen ids.Generator, site, env string, keep ...Opaque) (*Source, error) {
	if !validTag.MatchString(site) || !validTag.MatchString(env) {
		return nil, fmt.Errorf("requestid: site %q and environment %q must each be 1 to 3 lower-case letters or digits", site, env)
	}
	return newSource(gen, site+"-"+env, keep)
}

func newSource(gen ids.Generator, deployment string, keep []Opaque) (*Source, error) {
	for _, format := range keep {
		if err := format.validate(); err != nil {
			return nil, err
		}
	}
	return &Source{gen, deployment, slices.Clone(keep)}, nil
}

// New mints an ID from the time in milliseconds and 64 random bits.
func (s *Source) New() (ID, error) {
	if s.gen == nil {
		return ID{}, errors.New("requestid: the Source has no generator; make it with NewSource or NewSiteSource")
	}
	timed, err := s.gen.UUIDv7() // Its first six bytes are the generator's time.
	if err != nil {
		return ID{}, err
	}
	random, err := s.gen.Random()
	if err != nil {
		return ID{}, err
	}
	return ID{fmt.Sprintf("req_%s-%x-%x", s.deployment, timed[:6], random[:8])}, nil
}

// Parse is like the function [Parse], and also accepts the [Opaque] formats that s was given.
func (s *Source) Parse(text string) (ID, error) {
	if slices.ContainsFunc(s.kept, func(format Opaque) bool { return format.matches(text) }) {
		return ID{text}, nil
	}
	id, err := Parse(text)
	if err != nil && len(s.kept) > 0 {
		err = fmt.Errorf("%w, or an opaque ID of a format that the Source keeps", err)
	}
	return id, err
}

// KeepOrNew returns the ID for a request or message that arrived with the given values.
// It keeps the inbound ID if there is exactly one and [Source.Parse] accepts it, and mints
// a new one otherwise. It fails only if minting does.
func (s *Source) KeepOrNew(inbound ...string) (ID, error) {
	if len(inbound) == 1 {
		if id, err := s.Parse(inbound[0]); err == nil {
			return id, nil
		}
	}
	return s.New()
}
