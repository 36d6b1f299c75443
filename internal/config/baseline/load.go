package baseline

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

const (
	maxBytes = 32 << 20
	maxLines = 250_000
)

// A link could lead a write out of the repository, and the guard to a file without history.
const isLink = "the baseline is a link; put the file itself in its place"

// Path returns the absolute path of the baseline in dir, which is relative to root.
func Path(root, dir string) string { return filepath.Join(root, filepath.FromSlash(dir), FileName) }

// Owners returns the services that keep a baseline: all but "." if another has its directory.
func Owners(p *policy.Policy) []*policy.Service {
	return slices.DeleteFunc(slices.Clone(p.Services), func(s *policy.Service) bool { return s.Name == "." && p.ServiceAt(".") != s })
}

// Load reads the baseline of each of p's services. A missing file has no rows.
// Faults in the files are each a [source.Problem], joined.
func Load(p *policy.Policy) (*Set, error) {
	services := map[string]Rows{}
	var errs []error
	for _, s := range Owners(p) {
		rows, err := Read(p.Files, p.Root, s.Path)
		services[s.Name], errs = rows, append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return NewSet(services), nil
}

// Read reads the baseline in dir. Both dir and the packages of the rows are relative to root.
func Read(tree source.Tree, root, dir string) (Rows, error) {
	p := parser{Path(root, dir), dir}
	lines, err := p.read(tree)
	if err != nil {
		return nil, err
	}
	return p.parse(lines)
}

// Resolve is like [Read], but takes git conflict markers too. A row that both sides have gets the lower count.
// One that a single side has stays, since that side may have added it or followed a rename:
// only a look at the code can tell. Those are also in disputed, which is nil if there is no conflict.
func Resolve(tree source.Tree, root, dir string) (rows, disputed Rows, err error) {
	p := parser{Path(root, dir), dir}
	lines, err := p.read(tree)
	if err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(lines, line.isMarker) {
		rows, err = p.parse(lines)
		return rows, nil, err
	}
	return p.resolve(lines)
}

// Count returns how many findings the content of a baseline allows, and whether it can be read.
func Count(content []byte) (count int, ok bool) {
	file := filepath.Join(string(filepath.Separator), FileName)
	rows, _, err := Resolve(source.NewOverlay(map[string][]byte{file: append([]byte{}, content...)}), filepath.Dir(file), ".")
	return rows.Total(), err == nil
}

func (p parser) read(tree source.Tree) ([]line, error) {
	resolved, _, err := tree.Resolve(p.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && resolved != p.file {
		return nil, p.errorf(line{}, isLink)
	}
	content, err := source.ReadText(tree, p.file, maxBytes)
	if err != nil {
		return nil, p.errorf(line{}, "cannot read the baseline: %v", err)
	}
	if strings.Count(content, "\n") > maxLines {
		return nil, p.errorf(line{}, "the baseline has more than %d lines; divide its code into services", maxLines)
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
