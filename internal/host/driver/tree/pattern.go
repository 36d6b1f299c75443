package tree

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// A pattern is an argument of the command line, resolved.
type pattern struct {
	base       string // the relative directory at or below which it matches
	recursive  bool
	importPath bool           // it matches import paths, not directories
	expr       *regexp.Regexp // nil if it matches all that base and recursive allow
}

// parsePattern reads a pattern of the go command. A file stands for its directory.
func parsePattern(text, workDir string, pol *policy.Policy) (pattern, error) {
	dir, rest, err := PatternDir(pol.Files, text, workDir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return pattern{}, fmt.Errorf("the pattern %s matches no package, since there is no such directory; check the path", text)
	case err != nil:
		return pattern{}, fmt.Errorf("cannot read %s: %w", text, err)
	case dir == "":
		return pattern{base: ".", recursive: true, importPath: true, expr: compile(text)}, nil
	}
	base, inside := pol.Rel(dir)
	if !inside {
		return pattern{}, fmt.Errorf("the pattern %s lies outside %s, the directory that the policy governs; "+
			"name only code below it, or move the policy up", text, pol.Root)
	}
	p := pattern{base: base, recursive: rest != ""}
	if p.recursive && rest != "..." {
		p.expr = compile(filepath.ToSlash(filepath.Join(dir, rest)))
	}
	return p, nil
}

// PatternDir splits a pattern into the directory at or below which it matches, without links,
// and the rest, which has its wildcards. The directory is empty for an import path.
func PatternDir(files source.Tree, text, workDir string) (dir, rest string, err error) {
	if !build.IsLocalImport(filepath.ToSlash(text)) && !filepath.IsAbs(text) && !source.IsFile(files, filepath.Join(workDir, text)) {
		return "", "", nil
	}
	dir = text
	if literal, _, wild := strings.Cut(text, "..."); wild {
		dir, _ = filepath.Split(literal)
		rest = filepath.ToSlash(text[len(dir):])
	}
	dir = source.Under(workDir, dir)
	if source.IsFile(files, dir) {
		dir = filepath.Dir(dir)
	}
	dir, _, err = files.Resolve(dir)
	return dir, rest, err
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

func (p pattern) matches(dir string, module *gomod.Module) bool {
	if p.importPath {
		return module != nil && p.expr.MatchString(module.ImportPath(dir))
	}
	return p.expr == nil || p.expr.MatchString(filepath.ToSlash(dir))
}
