package fix

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/idlint/idlint/internal/rule"
)

// tidy drops those of a Go file's imports that it no longer uses, and formats it.
func tidy(source []byte, imports []rule.Import) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.ParseComments)
	if err != nil {
		return nil, fmt.Errorf("the result would not be Go (%w)", err)
	}
	// The parser's own resolution tells the package uuid from a variable uuid, which is all that is needed.
	free := map[string]bool{}
	for _, name := range file.Unresolved {
		free[name.Name] = true
	}
	for _, imported := range imports {
		if !slices.ContainsFunc(imported.Declares, func(name string) bool { return free[name] }) {
			astutil.DeleteNamedImport(fset, file, imported.Name, imported.Path)
		}
	}
	var out bytes.Buffer
	if err := format.Node(&out, fset, file); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
