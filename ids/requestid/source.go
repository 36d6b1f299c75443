package requestid

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"

	"github.com/idlint/idlint/ids"
)

// Header is the HTTP header that carries a request ID, in both directions.
const Header = "X-Request-Id"

// A Source mints the request IDs of one deployment. It is safe for concurrent use.
type Source struct {
	gen        ids.Generator
	deployment string
}

// NewSource returns a Source for region, which is two or three lower-case ASCII
// letters or digits, or "local". There is no default region.
func NewSource(gen ids.Generator, region string) (*Source, error) {
	if !validRegion.MatchString(region) {
		return nil, fmt.Errorf(`requestid: region %q must be 2 or 3 lower-case letters or digits, or "local"`, region)
	}
	return &Source{gen, region}, nil
}

// NewSiteSource returns a Source for a deployment named by a site and an
// environment, each one to three lower-case ASCII letters or digits. Together
// they take the region's place: req_bol-dev-018f4a2b3c4d-9f8e7d6c5b4a3928.
func NewSiteSource(gen ids.Generator, site, env string) (*Source, error) {
	if !validTag.MatchString(site) || !validTag.MatchString(env) {
		return nil, fmt.Errorf("requestid: site %q and environment %q must each be 1 to 3 lower-case letters or digits", site, env)
	}
	return &Source{gen, site + "-" + env}, nil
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

// Middleware gives each request an ID, in its context and in the [Header] of both
// request and response. It keeps an inbound ID if there is exactly one and
// [Parse] accepts it; next never sees any other inbound value.
//
// If no ID can be minted, it logs the cause to the default slog logger and
// answers 500 without calling next.
func (s *Source) Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id, err := Parse(r.Header.Get(Header))
		replace := err != nil || len(r.Header.Values(Header)) > 1
		if replace {
			if id, err = s.New(); err != nil {
				slog.ErrorContext(r.Context(), "cannot mint a request ID", "error", err)
				http.Error(w, http.StatusText(http.StatusInternalServerError), http.StatusInternalServerError)
				return
			}
		}
		r = r.WithContext(NewContext(r.Context(), id))
		if replace {
			header := make(http.Header, len(r.Header)+1) // The caller's request shares the old one.
			maps.Copy(header, r.Header)
			header.Set(Header, id.text)
			r.Header = header
		}
		w.Header().Set(Header, id.text)
		next.ServeHTTP(w, r)
	})
}
