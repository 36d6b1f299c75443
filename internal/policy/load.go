package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Load reads the policy in file, which may be relative to dir. An empty file means the one
// that [Find] gives; if there is none, the default policy is returned.
// Faults in what it reads are each a [*LoadError], joined.
func Load(dir, file string) (*Policy, error) {
	dir, err := realDir(dir)
	if err != nil {
		return nil, err
	}
	if file == "" {
		if file, err = Find(dir); err != nil {
			return nil, err
		}
	}
	if file == "" {
		return LoadFrom(Disk{}, defaultRoot(dir), "")
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	root, err := realDir(filepath.Dir(file))
	if err != nil {
		return nil, &LoadError{Position{File: file}, fmt.Sprintf("cannot read the policy: %v; check the path", cause(err))}
	}
	return LoadFrom(Disk{}, root, filepath.Base(file))
}

// LoadFrom reads the policy that has the base name name in the directory root of tree.
// An empty name gives the default policy.
func LoadFrom(tree Tree, root, name string) (*Policy, error) {
	l := &loader{tree: tree, p: &Policy{Root: root}, repository: Nearest(root, ".git"), digest: sha256.New(), packages: map[string]string{}}
	if name != "" {
		l.p.File = filepath.Join(root, name)
		if file, ok := l.confine(l.p.File, Position{File: l.p.File}, l.repository); ok {
			l.readPolicy(file, Position{File: l.p.File}, nil)
		}
	}
	if len(l.list) == 0 {
		l.resolve()
	}
	if err := l.err(); err != nil {
		return nil, err
	}
	l.p.Digest = hex.EncodeToString(l.digest.Sum(nil))
	return l.p, nil
}

// A loader is the state of one load.
type loader struct {
	faults
	tree       Tree
	repository string // the root of the git repository; empty outside one
	doc        document
	p          *Policy
	digest     hash.Hash
	modules    moduleIndex
	moduleDirs []string          // the directories of the required modules that files were read from
	packages   map[string]string // what each entry of a list of packages resolved to
}

// readPolicy decodes the policy in file, which was named at from, over those that it extends.
func (l *loader) readPolicy(file string, from Position, chain []string) {
	switch {
	case slices.Contains(chain, file):
		l.addf(from, "extends leads back to %s; break the cycle", Position{File: file})
		return
	case len(chain) > maxExtends:
		l.addf(from, "more than %d policies extend each other; merge some of them", maxExtends)
		return
	}
	content, ok := l.read(file, from, maxPolicyBytes)
	if !ok {
		return
	}
	d := decoder{&l.faults, file}
	root := d.parseYAML(content)
	if root == nil {
		return
	}
	var base text
	for _, pair := range d.pairs(root, "the policy", strings.ToLower) {
		if pair.id == "extends" {
			d.decode(pair.value, reflect.ValueOf(&base).Elem(), pair.id)
		}
	}
	if base.value != "" {
		if baseFile, ok := l.locate(base, ".yml", ".yaml"); ok {
			l.readPolicy(baseFile, base.pos, append(chain, file))
		}
	}
	if len(chain) > 0 && !l.own(file) && !resemblesPolicy(root) {
		l.addf(from, "the file is no idlint policy; check the path")
		return
	}
	d.decode(root, reflect.ValueOf(&l.doc).Elem(), "the policy")
}

// resemblesPolicy reports whether some key of root is a policy's, so that errors may quote the others.
func resemblesPolicy(root *yaml.Node) bool {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[document]()) {
		if slices.ContainsFunc(root.Content, func(n *yaml.Node) bool { return n.Value == field.Tag.Get("key") }) {
			return true
		}
	}
	return false
}

func (l *loader) own(file string) bool {
	return inside(file, l.p.Root) || l.repository != "" && inside(file, l.repository)
}

// read returns the text of a file that was named at from, and adds it to the inputs and the digest.
func (l *loader) read(file string, from Position, limit int) ([]byte, bool) {
	content, err := ReadText(l.tree, file, limit)
	if err != nil {
		l.addf(from, "cannot read %s: %v", filepath.Base(file), err)
		return nil, false
	}
	if !slices.Contains(l.p.Inputs, file) {
		l.p.Inputs = append(l.p.Inputs, file)
	}
	l.digest.Write(fmt.Appendf(nil, "%d\n%s", len(content), content))
	return content, true
}

// locate returns the resolved path of a file that a policy names: relative to that policy, or in a required module.
func (l *loader) locate(name text, extensions ...string) (string, bool) {
	slashed := cleanPath(name.value)
	if strings.Contains(name.value, "://") || path.IsAbs(slashed) || filepath.IsAbs(name.value) {
		l.addf(name.pos, "%q is an address or an absolute path; name a file relative to this one, or in a required Go module", name.value)
		return "", false
	}
	file, limit := filepath.Join(filepath.Dir(name.pos.File), filepath.FromSlash(slashed)), l.repository
	for _, dir := range l.moduleDirs {
		if inside(name.pos.File, dir) {
			limit = dir
		}
	}
	if _, _, err := l.tree.Resolve(file); err != nil {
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
func (l *loader) confine(file string, from Position, limit string) (string, bool) {
	resolved, _, err := l.tree.Resolve(file)
	switch {
	case err != nil:
		l.addf(from, "cannot read %s: %v; check the path", filepath.Base(file), cause(err))
	case limit != "" && (!inside(resolved, limit) || inside(resolved, filepath.Join(limit, ".git"))):
		l.addf(from, "%s lies outside the repository or module that names it; move it in, or publish it in a Go module that go.mod requires", filepath.Base(file))
	default:
		return resolved, true
	}
	return "", false
}
