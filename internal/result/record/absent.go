package record

import (
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// CheckedOut reports whether a service's directory is there. A policy names one that is not only in a sparse checkout.
func CheckedOut(pol *policy.Policy, s *policy.Service) bool {
	_, err := source.TypeOf(pol.Files, pol.Abs(s.Path))
	return err == nil
}
