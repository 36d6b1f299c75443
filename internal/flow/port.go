package flow

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// describes are names of interface methods that return a string about their receiver, not a new one.
var describes = regexp.MustCompile(`^(Get[A-Z].*|String|Error|ID|Id|Prefix|Suffix|Separator|Name|Type|Kind|Scheme|Key|Value)$`)

// isPort reports whether c is an interface method that mints. Nothing is known of the functions of a
// generator package that is a dependency, so those that are named and shaped like one count too.
func (t *tracer) isPort(c *Callee) bool {
	if slices.Contains(t.scope.Service.Generator.Ports, c.Symbol) {
		return true
	}
	if c.isAbstract() {
		if c.Generator && !describes.MatchString(c.Func.Name()) && t.hasMintingShape(c) {
			return true
		}
		return t.mintingMethodLike(c) != nil
	}
	unseen := c.Generator && !t.Owns(c.Func.Pkg()) && catalog.Roles(c.Func.Pkg().Path()) == nil
	return unseen && c.words.Says(names.Mints) && t.hasMintingShape(c)
}

// mintingMethodLike returns the generator's method in sight that an interface method has the name and signature of, or nil.
func (t *tracer) mintingMethodLike(c *Callee) *MintingMethod {
	for i, method := range t.Around.Minting {
		if c.isAbstract() && strings.HasPrefix(method.Key, c.Func.Name()+"|") && method.Key == methodKey(c.Func) {
			return &t.Around.Minting[i]
		}
	}
	return nil
}

// hasMintingShape reports whether c returns a string or an ID, and takes no ID.
func (t *tracer) hasMintingShape(c *Callee) bool {
	if c.sig.Results().Len() == 0 {
		return false
	}
	if result := t.class(c.sig.Results().At(0).Type()); !result.isString && !result.wrapper && result.id.Scheme == "" {
		return false
	}
	if c.words.Says(names.Converts) {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(c.sig.Params().Variables()), func(param *types.Var) bool {
		named := NamedType(param.Type())
		return t.name(param.Name()).IsID() || t.class(param.Type()).id.Scheme != "" || named != nil && t.name(named.Name()).IsID()
	})
}
