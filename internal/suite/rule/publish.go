package rule

import (
	"go/token"
	"reflect"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
)

// DirectivesAnalyzer gives the directives of a package's checked files.
var DirectivesAnalyzer = &analysis.Analyzer{
	Name:       "iddirectives",
	Doc:        "read the comments that excuse idlint's findings",
	Requires:   []*analysis.Analyzer{scope.Analyzer},
	ResultType: reflect.TypeFor[[]ignore.Directive](),
	Run:        readDirectives,
}

func readDirectives(pass *analysis.Pass) (any, error) {
	var all []ignore.Directive
	pkg := pass.ResultOf[scope.Analyzer].(*scope.Package)
	if pkg == nil {
		return all, nil
	}
	otherBuilds := slices.ContainsFunc(pass.IgnoredFiles, func(name string) bool {
		return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
	})
	for _, file := range pkg.Files {
		if file.LeftOut != "" {
			continue
		}
		for _, d := range ignore.InGo(file.Syntax, pkg.Position) {
			at := posAt(pass.Fset, pkg, file, d.Line, d.Column)
			if !d.FileWide && file.InTestFunc(pass.TypesInfo, at) {
				continue
			}
			d.File, d.OtherBuilds, d.Declaration = file.Path, otherBuilds, DeclarationAt(file.Syntax, at)
			all = append(all, d)
		}
	}
	return all, nil
}

// posAt is the inverse of [scope.Package.Position], to within a line in a cgo file.
func posAt(fset *token.FileSet, pkg *scope.Package, file *scope.File, line, column int) token.Pos {
	tokens := fset.File(file.Syntax.FileStart)
	if file.Cgo {
		// cgo only adds a header, so the lines keep their order and distance.
		line += tokens.PositionFor(file.Syntax.Package, false).Line - pkg.Position(file.Syntax.Package).Line
	}
	return min(tokens.LineStart(min(line, tokens.LineCount()))+token.Pos(column-1), file.Syntax.FileEnd)
}

// Directives returns the directives of the package.
func (p *Pass) Directives() []ignore.Directive {
	return p.ResultOf[DirectivesAnalyzer].([]ignore.Directive)
}

// AllAnalyzers makes [Pass.Publish] report for the whole suite.
const AllAnalyzers = ""

// Publish judges findings and reports to the host those of one analyzer that it should show.
// Hosts fail on any diagnostic, so warnings are withheld unless they were asked for.
// Under the standalone driver it does nothing.
func (p *Pass) Publish(findings []Finding, analyzer string) {
	if p.Scope.Standalone() {
		return
	}
	terms := Terms{Policy: p.Policy, Baselines: p.Scope.Baselines, Now: time.Now()}
	written := map[string]*token.File{}
	for _, f := range Judge(terms, findings, p.Directives()).Findings {
		shown := f.Fails() || f.Status == Open && scope.Host.Warnings || p.hostDrops(f)
		if !shown || analyzer != AllAnalyzers && !strings.HasPrefix(f.Rule, analyzer+"/") {
			continue
		}
		if written[f.File] == nil {
			written[f.File] = p.asWritten(f.File)
		}
		p.Pass.Report(diagnostic(f, written[f.File]))
	}
}

// hostDrops reports whether the host will drop f under a nolint. It is reported all the same, or nolintlint would
// call the comment unused. In a file with //line directives the host looks for the comment on the wrong lines.
func (p *Pass) hostDrops(f Finding) bool {
	if !scope.Host.AppliesNolint || f.Status != Ignored {
		return false
	}
	file := p.file(f.File)
	return (file.Cgo || !p.renumbered(file)) && slices.ContainsFunc(p.Directives(), func(d ignore.Directive) bool {
		return d.Nolint && d.File == f.File && d.From <= f.Line && f.Line <= d.To
	})
}

func (p *Pass) file(path string) *scope.File {
	return p.Scope.Files[slices.IndexFunc(p.Scope.Files, func(f *scope.File) bool { return f.Path == path })]
}

// renumbered reports whether a file has a //line directive.
func (p *Pass) renumbered(file *scope.File) bool {
	for _, group := range file.Syntax.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text[2:], "line ") {
				return true
			}
		}
	}
	return false
}

// WouldFail reports whether a finding in a file that this host cannot show would fail a run, or be shown as a warning.
func (p *Pass) WouldFail(f Finding) bool {
	judged := Judge(Terms{Policy: p.Policy, Baselines: p.Scope.Baselines}, []Finding{f}, nil).Findings
	return len(judged) > 0 && (judged[0].Fails() || judged[0].Status == Open && scope.Host.Warnings)
}

// maxCgoLine is the width given to each line of a cgo file, whose real lines the host does not have.
const maxCgoLine = 1 << 12

// asWritten returns a token file in which positions print as the author sees them. Hosts follow
// //line directives, so a file that has any is entered into the file set again without them.
func (p *Pass) asWritten(path string) *token.File {
	file := p.file(path)
	tokens := p.Fset.File(file.Syntax.FileStart)
	if !p.renumbered(file) {
		return tokens
	}
	lines, size := slices.Clone(tokens.Lines()), tokens.Size()
	if file.Cgo {
		for i := range lines {
			lines[i] = i * maxCgoLine
		}
		size = len(lines) * maxCgoLine
	}
	plain := p.Fset.AddFile(p.Scope.Position(file.Syntax.Package).Filename, -1, size)
	plain.SetLines(lines)
	return plain
}

func diagnostic(f Finding, file *token.File) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Pos:      file.LineStart(f.Line) + token.Pos(f.Column-1),
		End:      file.LineStart(f.EndLine) + token.Pos(f.EndColumn-1),
		Category: f.Rule,
		Message:  f.Text(),
	}
	if f.Level == policy.Warn {
		d.Message = "warning: " + d.Message
	}
	if f.Fix != nil {
		fix := analysis.SuggestedFix{Message: f.Fix.Title}
		for _, edit := range f.Fix.Edits {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return d
}
