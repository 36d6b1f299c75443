package policy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// locate returns the resolved path of a file that a policy names: relative to that policy, or in a required module.
func (l *loader) locate(name text, extensions ...string) (string, bool) {
	slashed := cleanPath(name.value)
	if strings.Contains(name.value, "://") || path.IsAbs(slashed) || filepath.IsAbs(name.value) {
		l.addf(name.pos, "%q is an address or an absolute path; name a file relative to this one, or in a required Go module", name.value)
		return "", false
	}
	file, limit := filepath.Join(filepath.Dir(name.pos.File), filepath.FromSlash(slashed)), l.repository
	for _, dir := range l.moduleDirs {
		if source.Inside(name.pos.File, dir) {
			limit = dir
		}
	}
	if _, _, err := l.p.Files.Resolve(file); err != nil {
		dir, rest, err := l.moduleFile(slashed)
		switch {
		case err != nil:
			l.addf(name.pos, "cannot read %s: %v", name.value, err)
			return "", false
		case dir == "" && importPath(slashed):
			l.addf(name.pos, "%s is neither a file nor in a module that go.mod requires; check the path, or go get its module", name.value)
			return "", false
		case dir == "":
			l.addf(name.pos, "the file %s does not exist; %s", name.value, l.suggest(filepath.Dir(name.pos.File), slashed, "name it relative to this file"))
			return "", false
		}
		file, limit = filepath.Join(dir, filepath.FromSlash(rest)), dir
		if l.own(dir) {
			limit = l.repository
		} else {
			l.moduleDirs = append(l.moduleDirs, dir)
		}
	}
	file, ok := l.confine(file, name.pos, limit)
	if ok && !slices.Contains(extensions, strings.ToLower(filepath.Ext(file))) {
		l.addf(name.pos, "%s is not a kind of file that can stand here; name one that ends in %s", name.value, strings.Join(extensions, " or "))
		return "", false
	}
	return file, ok
}

// confine resolves the links of a file that was named at from, and refuses it if it lies outside limit:
// messages quote what they read, and the guard sees only what is committed.
func (l *loader) confine(file string, from source.Position, limit string) (string, bool) {
	resolved, _, err := l.p.Files.Resolve(file)
	switch {
	case err != nil:
		l.addf(from, "cannot read %s: %v; check the path", filepath.Base(file), source.Cause(err))
	case limit != "" && (!source.Inside(resolved, limit) || source.Inside(resolved, filepath.Join(limit, ".git"))):
		l.addf(from, "%s lies outside the repository or module that names it; move it in, or publish it in a Go module that go.mod requires", filepath.Base(file))
	default:
		return resolved, true
	}
	return "", false
}
