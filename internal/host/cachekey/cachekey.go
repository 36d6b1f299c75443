// Package cachekey names what a verdict depends on beside Go code: policies, registries, baselines,
// the date and idlint's own build. golangci-lint and go vet cache results and know of none of
// these, so each is given a key in some place that its cache key does cover.
package cachekey

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/config/scope"
)

// A Key is two digests, each of which may be part of a Go identifier.
type Key struct {
	// Facts changes with whatever facts depend on. A change makes a host load every dependency
	// again, so baselines and the date are left out.
	Facts string
	// Findings changes with whatever the reported findings depend on. It holds no absolute path.
	Findings string
}

// Take returns the key of a run that starts in the directory dir. Named lists
// further directories that the user asked for, if the host lets them be seen.
//
// It fails if the policy that governs dir is wrong. Any other wrong policy fails
// only if one of its packages is analysed, since it may be no concern of this run.
func Take(host *scope.Host, dir string, named []string, now time.Time) (Key, error) {
	return reachFrom(dir, named).key(host, dir, now)
}

func (r *reach) key(host *scope.Host, dir string, now time.Time) (Key, error) {
	if _, _, err := host.Settings(dir); err != nil {
		return Key{}, err
	}
	build, err := buildID()
	if err != nil {
		return Key{}, fmt.Errorf("cannot tell which build of idlint this is: %w", err)
	}
	facts := []string{build}
	findings := []string{build, strconv.FormatBool(host.Warnings), lastExpired(r.goFiles(), now)}
	for _, governed := range r.policyDirs {
		pol, baselines, err := host.Settings(governed)
		if err != nil {
			facts, findings = append(facts, err.Error()), append(findings, err.Error())
			continue
		}
		digest := analyzers.Digest(pol)
		// Moving a policy changes which packages it governs. With no relative path, the two share no volume.
		place, _ := filepath.Rel(r.base, pol.Root)
		facts = append(facts, pol.Root, digest)
		findings = append(findings, place, digest, baselines.Digest)
	}
	return Key{sum(facts), sum(findings)}, nil
}

func sum(parts []string) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(digest[:16])
}

// buildID identifies idlint's code: by its module's checksum, or else, as for
// a build from a checkout, by that of the executable.
func buildID() (string, error) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range info.Deps {
			if m.Path == "github.com/idlint/idlint" && m.Replace == nil && m.Sum != "" {
				return m.Sum, nil
			}
		}
	}
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	exe, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = exe.Close() }()
	// golangci-lint is some 60 MB, and SHA-256 of that would show in a run that has nothing to do.
	checksum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(checksum, exe)
	return fmt.Sprint(size, checksum.Sum32()), err
}
