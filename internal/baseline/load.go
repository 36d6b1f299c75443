package baseline

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/idlint/idlint/internal/policy"
)

const maxBytes = 32 << 20

// Path returns the absolute path of a service's baseline.
func Path(p *policy.Policy, s *policy.Service) string { return p.Abs(path.Join(s.Path, FileName)) }

// Owners returns the services that keep a baseline: all but "." if another has its directory.
func Owners(p *policy.Policy) []*policy.Service {
	var owners []*policy.Service
	for _, s := range p.Services {
		if s.Name != "." || p.ServiceAt(".") == s {
			owners = append(owners, s)
		}
	}
	return owners
}

// Load reads the baseline of each of p's services. A missing file has no rows.
// Faults in the files are each a [*policy.LoadError], joined.
func Load(p *policy.Policy) (*Set, error) { return LoadFrom(policy.Disk{}, p) }

// LoadFrom is like Load, but reads from tree.
func LoadFrom(tree policy.Tree, p *policy.Policy) (*Set, error) {
	services := map[string]Rows{}
	var errs []error
	for _, s := range Owners(p) {
		parser := parser{Path(p, s), s.Path}
		lines, err := parser.read(tree)
		if err == nil {
			services[s.Name], err = parser.parse(lines)
		}
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return NewSet(services), nil
}

// Sides reads a service's baseline, and returns the rows of both sides if it has git conflict markers.
// Otherwise it returns its rows as the only side.
func Sides(p *policy.Policy, s *policy.Service) ([]Rows, error) {
	parser := parser{Path(p, s), s.Path}
	lines, err := parser.read(policy.Disk{})
	if err != nil {
		return nil, err
	}
	return parser.parseSides(lines)
}

func (p parser) read(tree policy.Tree) ([]line, error) {
	resolved, _, err := tree.Resolve(p.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && resolved != p.file {
		return nil, p.errorf(line{}, "the baseline is a link; put the file itself in its place")
	}
	content, err := policy.ReadText(tree, p.file, maxBytes)
	if err != nil {
		return nil, p.errorf(line{}, "cannot read the baseline: %v", err)
	}
	return splitLines(content), nil
}

// NewSet returns the set with the given rows, by service name.
func NewSet(services map[string]Rows) *Set {
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(services)) {
		if rows := services[name]; len(rows) > 0 {
			digest.Write(fmt.Appendf(nil, "%q\n%s", name, Format(rows, ".")))
		}
	}
	return &Set{services, hex.EncodeToString(digest.Sum(nil))}
}
