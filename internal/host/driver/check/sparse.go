package check

import (
	"path/filepath"
	"strings"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// notCheckedOut returns the directory of a package that a sparse checkout leaves out, relative to the policy, or "".
// The go command takes such a package for one of a module that is still to be fetched.
func (c *checker) notCheckedOut(importPath string) string {
	whole := c.whole()
	if whole == nil {
		return ""
	}
	for _, module := range whole.modules {
		rest, ok := strings.CutPrefix(importPath+"/", module.Path+"/")
		dir := filepath.Join(module.Dir, rest)
		if ok && len(source.List(c.Policy.Files, dir).GoFiles()) == 0 && len(source.List(whole.files, dir).GoFiles()) > 0 {
			return source.Relative(c.Policy.Root, dir)
		}
	}
	return ""
}

// A wholeRepository is a sparse checkout with what it leaves out.
type wholeRepository struct {
	files   source.Tree
	modules []*gomod.Module
}

func fill(pol *policy.Policy) *wholeRepository {
	files, sparse := gittree.Fill(pol.Files, source.Nearest(pol.Root, ".git"))
	if !sparse {
		return nil
	}
	return &wholeRepository{files, gomod.Below(files, pol.Root)}
}
