package report

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
)

// fingerprints returns an identity for each finding that outlives moved lines and reworded messages:
// its baseline key, and its number among the findings with that key.
func (r *Report) fingerprints() []string {
	return distinctHashes(lists.Map(r.Findings, func(f Finding) string {
		dir := source.Relative(r.Repository, filepath.Dir(f.Path))
		return fmt.Sprintf("%q", []string{f.Service, dir, f.Declaration, f.Rule, f.Subject})
	}))
}

// distinctHashes hashes each text with the number of equal ones before it.
func distinctHashes(texts []string) []string {
	hashes, seen := make([]string, len(texts)), map[string]int{}
	for i, text := range texts {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", text, seen[text]))
		hashes[i] = fmt.Sprintf("%x", sum[:16])
		seen[text]++
	}
	return hashes
}
