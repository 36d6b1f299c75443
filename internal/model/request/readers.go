package request

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// Reader is the fact of a package that, itself or through its imports, may read the request ID which chi's middleware keeps in the context.
type Reader struct{}

func (*Reader) AFact() {}

func (*Reader) String() string { return "reads the request ID" }

var (
	// forChi matches the path of a library that is made for chi, as loggers and tracers are: slog-chi, otelchi, go-chi/httplog.
	forChi = lazy.Regexp(`[/_.-]chi|chi($|[/_.-])`)
	// chiItself matches those that do not read the request ID, or whose readers the catalogue lists.
	chiItself = lazy.Regexp(`^github\.com/go-chi/(chi|cors|render)(/|$)`)
)

// FindReader reports whether the package is a [Reader], and exports that.
func (m *Model) FindReader() bool {
	reads := slices.ContainsFunc(m.Scope.Files, m.mayReadID)
	for _, imported := range m.Pass.Pkg.Imports() {
		reads = reads || m.Owns(imported) && m.Pass.ImportPackageFact(imported, new(Reader))
	}
	if reads && m.Pass.Pkg.Name() != "main" {
		m.Pass.ExportPackageFact(new(Reader))
	}
	return reads
}

func (m *Model) mayReadID(file *scope.File) bool {
	return file.LeftOut != scope.TestCode && slices.ContainsFunc(file.Syntax.Imports, func(spec *ast.ImportSpec) bool {
		path := strings.Trim(spec.Path.Value, "\"`")
		switch name := m.Info.PkgNameOf(spec); {
		case !strings.Contains(path, "chi") || !forChi().MatchString(path):
			return false
		case !chiItself().MatchString(path):
			return name == nil || !m.Owns(name.Imported())
		}
		return strings.HasSuffix(path, "/middleware") && (!file.Followed() || m.namesReader(file.Syntax))
	})
}

func (m *Model) namesReader(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		if id, ok := node.(*ast.Ident); ok && m.Info.Uses[id] != nil && slices.ContainsFunc(model.RolesOf(m.Info.Uses[id], ""), readsID) {
			return true
		}
	}
	return false
}

func readsID(role catalog.Role) bool {
	return role == catalog.RequestID{} || role == catalog.RequestIDKey{} || role == catalog.LogsRequestID{}
}
