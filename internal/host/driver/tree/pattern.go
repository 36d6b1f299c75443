package tree

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
)

// A pattern is an argument of the command line, resolved.
type pattern struct {
	base       string // the relative directory at or below which it matches
	recursive  bool
	importPath bool           // it matches import paths, not directories
	shape      *regexp.Regexp // nil if it matches all that base and recursive allow
}

// parsePattern reads a pattern of the go command. A file stands for its directory.
func parsePattern(text, workDir string, pol *policy.Policy) (pattern, error) {
	if !build.IsLocalImport(filepath.ToSlash(text)) && !filepath.IsAbs(text) && !isFile(filepath.Join(workDir, text)) {
		return pattern{base: ".", recursive: true, importPath: true, shape: compile(text)}, nil
	}
	dir, rest := text, ""
	if literal, _, wild := strings.Cut(text, "..."); wild {
		dir, _ = filepath.Split(literal)
		rest = filepath.ToSlash(text[len(dir):])
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(workDir, dir)
	}
	if isFile(dir) {
		dir = filepath.Dir(dir)
	}
	dir, err := filepath.EvalSymlinks(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return pattern{}, fmt.Errorf("the pattern %s matches no package, since there is no such directory; check the path", text)
	} else if err != nil {
		return pattern{}, fmt.Errorf("cannot read %s: %w", text, err)
	}
	p := pattern{recursive: rest != ""}
	if p.recursive && rest != "..." {
		p.shape = compile(filepath.ToSlash(filepath.Join(dir, rest)))
	}
	var inside bool
	if p.base, inside = pol.Rel(dir); inside {
		return p, nil
	}
	return pattern{}, fmt.Errorf("the pattern %s lies outside %s, the directory that the policy governs; name only code below it, or move the policy up", text, pol.Root)
}

// compile gives ... its meaning: any text, and after a final slash also none, without the slash.
func compile(text string) *regexp.Regexp {
	text, subtree := strings.CutSuffix(text, "/...")
	expr := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")), `\.\.\.`, ".*")
	if subtree {
		expr += "(/.*)?"
	}
	return regexp.MustCompile("^" + expr + "$")
}

func (p pattern) matches(dir string, module *Module) bool {
	if p.importPath {
		return module != nil && p.shape.MatchString(module.importPath(dir))
	}
	return p.shape == nil || p.shape.MatchString(filepath.ToSlash(dir))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
