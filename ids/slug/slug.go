// Package slug validates and suggests organisation slugs: the public names, such
// as acme-corp, that stand in URLs and subdomains in place of record IDs.
//
// A slug has 3 to 39 characters. It is words of lower-case ASCII letters and
// digits joined by single hyphens, begins with a letter, and is not reserved.
// Make it once, store it under a unique constraint, and keep it when the
// organisation changes its name.
package slug

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The bounds of a slug's length.
const (
	MinLen = 3
	MaxLen = 39
)

// The errors of [Rules.Validate], worded for the person who chose the slug.
var (
	ErrFormat   = errors.New("slug must be lower-case letters and digits, begin with a letter, and have hyphens only between words")
	ErrTooShort = fmt.Errorf("slug must have at least %d characters", MinLen)
	ErrTooLong  = fmt.Errorf("slug must have at most %d characters", MaxLen)
	ErrReserved = errors.New("slug is reserved")
)

// alwaysReserved would collide with a common route or subdomain, or pass for the
// platform itself. A longer list would invalidate stored slugs.
var alwaysReserved = []string{
	"billing", "create", "delete", "edit", "invitations", "members", "new", "settings",
	"admin", "api", "app", "auth", "cdn", "console", "docs", "status", "www",
	"platform", "system",
}

var wellFormed = regexp.MustCompile(`^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$`)

// Rules says which slugs a platform allows. The zero value reserves only the
// words that most platforms need, such as admin, api, new and www.
type Rules struct {
	// Reserved lists further slugs that nobody may take, in any letter case: the
	// platform's own names, routes and subdomains.
	Reserved []string
}

// Validate returns nil if slug is allowed, and otherwise [ErrFormat],
// [ErrTooShort], [ErrTooLong] or [ErrReserved]. A reserved word rules out only the
// slug that equals it.
func (r Rules) Validate(slug string) error {
	switch {
	case slug != "" && !wellFormed.MatchString(slug):
		return ErrFormat
	case len(slug) < MinLen:
		return ErrTooShort
	case len(slug) > MaxLen:
		return ErrTooLong
	case r.reserves(slug):
		return ErrReserved
	}
	return nil
}

func (r Rules) reserves(slug string) bool {
	return slices.Contains(alwaysReserved, slug) ||
		slices.ContainsFunc(r.Reserved, func(word string) bool { return strings.EqualFold(word, slug) })
}
