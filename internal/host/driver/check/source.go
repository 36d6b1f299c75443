package check

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"sync"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// A sourceFile is a file as the parser is to see it.
type sourceFile struct {
	path     string
	text     []byte
	bodiless bool  // a generated file, with its lines kept and its function bodies gone
	err      error // why it cannot be read
}

// readSources reads the files of a package that is to be analysed.
func (w *wave) readSources(t *task) {
	t.sources = lists.Map(t.Files, func(name string) sourceFile { return w.readOwn(t, name) })
	w.sourceBytes.Add(int64(t.size()))
}

func (w *wave) readOwn(t *task, name string) sourceFile {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	src := sourceFile{path: filepath.Join(t.Dir, name)}
	src.err = source.ReadInto(buffer, w.Policy.Files, src.path)
	text := buffer.Bytes()
	src.bodiless = !w.Policy.Generated && isGenerated(text)
	if src.bodiless {
		src.text = outline.Parse(text).WithoutBodies()
	} else {
		src.text = bytes.Clone(text)
	}
	return src
}

func isGenerated(text []byte) bool {
	header := outline.Header(text)
	if !bytes.Contains(header, []byte("DO NOT EDIT.")) {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", header, parser.PackageClauseOnly|parser.ParseComments)
	return err == nil && ast.IsGenerated(file)
}

// buffers each hold the text of one package while it is shaken. Dependencies have many times the text of the repository.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// shake returns the declarations that importers want of a package.
func (w *wave) shake(t *task, uses *outline.Uses) []outline.Shaken {
	if len(t.wanted) == 0 || t.Path == "unsafe" {
		return nil
	}
	text := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(text)
	text.Reset()
	files := make([]*outline.File, len(t.Files))
	for i, name := range t.Files {
		start := text.Len()
		err := source.ReadInto(text, w.Policy.Files, filepath.Join(t.Dir, name))
		files[i] = outline.Parse(text.Bytes()[start:])
		if err != nil {
			w.dependencyFault(t, name, errors.Unwrap(err).Error())
		} else if files[i].Broken {
			w.dependencyFault(t, name, "syntax error")
		}
	}
	if t.own { // its facts are stored by the index of each member
		return outline.Shake(files, t.wanted, outline.AllMethods, uses)
	}
	return outline.Shake(files, t.wanted, outline.Observable, uses)
}

// dependencyFault reports an error in a package that is not analysed. It names no line, since shaking moves them.
func (w *wave) dependencyFault(t *task, file, cause string) {
	w.report(source.Problem{Message: fmt.Sprintf("the dependency %s does not compile: %s: %s; run go build to see more", t.Path, file, cause)})
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dependencyFaults = true
}

// parse returns the syntax of each source, whole or not, and the first error of each.
// However they are scheduled, the files get ascending positions.
func (w *wave) parse(sources []sourceFile, mode parser.Mode) (files []*ast.File, faults []source.Problem) {
	offsets := make([]int, len(sources)+1)
	for i, src := range sources {
		offsets[i+1] = offsets[i] + len(src.text) + 2
	}
	size := offsets[len(sources)]
	base := int(w.reserved.Add(int64(size))) - size + 1
	files, errs := make([]*ast.File, len(sources)), make([]error, len(sources))
	parallel.Each(sources, func(i int, src sourceFile) {
		alone := token.NewFileSet()
		alone.AddFile("", base+offsets[i], 0)
		files[i], errs[i] = parser.ParseFile(alone, src.path, src.text, mode|parser.SkipObjectResolution)
		w.fset.AddExistingFiles(alone.File(files[i].FileStart))
	})
	for i, err := range errs {
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			faults = append(faults, w.problemAt(files[i].FileStart+token.Pos(list[0].Pos.Offset), list[0].Msg))
		}
	}
	return files, faults
}

// problemAt ignores //line directives.
func (w *wave) problemAt(pos token.Pos, message string) source.Problem {
	at := w.fset.PositionFor(pos, false)
	return source.Problem{Position: source.Position{File: at.Filename, Line: at.Line, Column: at.Column}, Message: message}
}
