package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
)

// Load reads the policy in file, which may be relative to dir. An empty file means the one
// that [Find] gives; if there is none, the default policy is returned.
// Faults in what it reads are each a [source.Problem], joined.
func Load(tree source.Tree, dir, file string) (*Policy, error) {
	dir, err := source.Real(dir)
	if err != nil {
		return nil, err
	}
	if file == "" {
		file, err = Find(dir)
		if err != nil {
			return nil, err
		}
	}
	if file == "" {
		return LoadFrom(tree, defaultRoot(dir), "")
	}
	file = source.Under(dir, file)
	root, err := source.Real(filepath.Dir(file))
	if err != nil {
		return nil, source.ProblemIn(file, "cannot read the policy: %v; check the path", source.Cause(err))
	}
	return LoadFrom(tree, root, filepath.Base(file))
}

// LoadFrom reads the policy that has the base name name in the directory root of tree.
// An empty name gives the default policy. What it names may lie outside a sparse checkout.
func LoadFrom(tree source.Tree, root, name string) (*Policy, error) {
	p, err := load(tree, root, name)
	if err == nil {
		return p, nil
	}
	// Git is asked only now, which costs the usual run nothing.
	if whole, sparse := gittree.Fill(tree, source.Nearest(root, ".git")); sparse {
		p, err = load(whole, root, name)
		if err == nil {
			p.Files = tree
		}
	}
	return p, err
}

func load(tree source.Tree, root, name string) (*Policy, error) {
	l := &loader{p: &Policy{Files: tree, Root: root, derived: &sync.Map{}}, repository: source.Nearest(root, ".git"), digest: sha256.New()}
	l.packages, l.types = map[string]string{}, map[ConstantType]bool{}
	if name != "" {
		l.p.File = filepath.Join(root, name)
		if file, ok := l.confine(l.p.File, source.Position{File: l.p.File}, l.repository); ok {
			l.readPolicy(file, source.Position{File: l.p.File}, nil)
		}
	}
	if len(l.list) == 0 {
		l.resolve()
	}
	l.redact()
	if err := source.Join(l.list); err != nil {
		return nil, err
	}
	l.p.Digest = hex.EncodeToString(l.digest.Sum(nil))
	return l.p, nil
}

// A loader is the state of one load.
type loader struct {
	faults
	repository string // the root of the git repository; empty outside one
	doc        document
	p          *Policy
	digest     hash.Hash
	bytes      int // read so far
	modules    moduleIndex
	moduleDirs []string          // the directories of the required modules that files were read from
	packages   map[string]string // what each entry of a list of packages resolved to
	types      map[ConstantType]bool
}

// readPolicy decodes the policy in file, which was named at from, over those that it extends.
func (l *loader) readPolicy(file string, from source.Position, chain []string) {
	switch {
	case slices.Contains(chain, file):
		l.addf(from, "extends leads back to %s; break the cycle", source.Position{File: file})
		return
	case len(chain) > maxExtends:
		l.addf(from, "more than %d policies extend each other; merge some of them", maxExtends)
		return
	}
	content, ok := l.read(file, from)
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
	d.decode(root, reflect.ValueOf(&l.doc).Elem(), "the policy")
}

// redact keeps what a file says out of its faults, if it is neither the repository's nor a required module's.
// Only outside git, where the repository's bounds are not known, is such a file read at all.
func (l *loader) redact() {
	for i, fault := range l.list {
		if !l.own(fault.File) && !slices.ContainsFunc(l.moduleDirs, func(dir string) bool { return source.Inside(fault.File, dir) }) {
			l.list[i].Message = "this is not valid, and a file outside the policy's directory is not quoted; run idlint in a git repository that holds it to see why"
		}
	}
}

func (l *loader) own(file string) bool {
	return source.Inside(file, l.p.Root) || l.repository != "" && source.Inside(file, l.repository)
}

// read returns the text of a file that was named at from, and adds it to the inputs and the digest.
func (l *loader) read(file string, from source.Position) ([]byte, bool) {
	text, err := source.ReadText(l.p.Files, file, maxFileBytes)
	content := []byte(strings.ToValidUTF8(text, "\uFFFD")) // a comment may be in another encoding
	l.bytes += len(content)
	if l.bytes > maxTotalBytes {
		err = fmt.Errorf("the policies and registries come to more than %d MiB; list fewer", maxTotalBytes>>20)
	}
	if err != nil {
		l.addf(from, "cannot read %s: %v", filepath.Base(file), err)
		return nil, false
	}
	if !slices.Contains(l.p.Inputs, file) {
		l.p.Inputs = append(l.p.Inputs, file)
	}
	// Of a Go file only the declared prefixes count, so that editing the code around them empties no cache.
	if !strings.EqualFold(filepath.Ext(file), ".go") {
		l.digest.Write(fmt.Appendf(nil, "%d\n%s", len(content), content))
	}
	return content, true
}
