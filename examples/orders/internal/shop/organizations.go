package shop

import (
	"context"
	"fmt"
	"strings"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/apikey"
	"github.com/idlint/idlint/ids/slug"
)

// platform begins every API key of this service.
const platform = "shop"

var slugRules = slug.Rules{Reserved: []string{"orders", "shop"}}

// SignUp creates an organisation and its API key, which cannot be read again. The
// slug is the one chosen, or if that is empty, one made from the name.
func (s *Shop) SignUp(ctx context.Context, name, chosen string) (Organization, apikey.Key, error) {
	if err := checkName(name); err != nil {
		return Organization{}, apikey.Key{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()

	org := Organization{Name: name}
	var err error
	if org.Slug, err = s.freeSlug(ctx, name, chosen); err != nil {
		return Organization{}, apikey.Key{}, err
	}
	if org.ID, err = ids.New[OrganizationID](s.gen); err != nil {
		return Organization{}, apikey.Key{}, err
	}
	key, err := s.issueKey(org.ID)
	if err != nil {
		return Organization{}, apikey.Key{}, err
	}
	s.organizations[org.Slug] = org
	s.orders[org.ID] = map[string]Order{}
	s.logger.InfoContext(ctx, "signed up", "organizationId", org.ID, "key", key)
	return org, key, nil
}

// Authorize resolves a public slug to its organisation, for a holder of its key.
func (s *Shop) Authorize(orgSlug, presented string) (Organization, error) {
	key, err := apikey.Parse(platform, presented)
	if err != nil {
		return Organization{}, ErrUnauthorized
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	org, exists := s.organizations[orgSlug]
	if !exists || s.credentials[key.Hash()].OrganizationID != org.ID {
		return Organization{}, ErrUnauthorized
	}
	return org, nil
}

// Rename changes the name of org. Its slug stays, so links keep working.
func (s *Shop) Rename(org Organization, name string) (Organization, error) {
	if err := checkName(name); err != nil {
		return Organization{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	org.Name = name
	s.organizations[org.Slug] = org
	return org, nil
}

func checkName(name string) error {
	if strings.TrimSpace(name) == "" {
		return fmt.Errorf("%w: name is empty", ErrInvalid)
	}
	return nil
}

// freeSlug needs s.mu held.
func (s *Shop) freeSlug(ctx context.Context, name, chosen string) (string, error) {
	if chosen != "" {
		if err := slugRules.Validate(chosen); err != nil {
			return "", fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		if _, taken := s.organizations[chosen]; taken {
			return "", fmt.Errorf("slug %w", ErrConflict)
		}
		return chosen, nil
	}
	base, err := slugRules.Suggest(s.gen, name)
	if err != nil {
		return "", err
	}
	return slugRules.FindAvailable(ctx, base, func(_ context.Context, candidate string) (bool, error) {
		_, taken := s.organizations[candidate]
		return taken, nil
	})
}

// issueKey needs s.mu held.
func (s *Shop) issueKey(owner OrganizationID) (apikey.Key, error) {
	id, err := ids.New[CredentialID](s.gen)
	if err != nil {
		return apikey.Key{}, err
	}
	key, err := apikey.New(s.gen, platform, apikey.Live)
	if err != nil {
		return apikey.Key{}, err
	}
	s.credentials[key.Hash()] = Credential{ID: id, OrganizationID: owner, KeyHash: key.Hash()}
	return key, nil
}
