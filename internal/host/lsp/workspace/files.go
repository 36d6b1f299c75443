package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/lsp/text"
)

const byteOrderMark = "\ufeff"

// A file is a text as the editor shows it, and as it was analysed. The two differ where it is half typed.
type file struct {
	shown, analysed *text.Text
	diff            text.Diff // from analysed to shown
}

func newFile(path string, shown, analysed *text.Text) *file {
	// Go counts a byte order mark among the columns of the first line, and the readers of other files drop it.
	if content, marked := strings.CutPrefix(analysed.String(), byteOrderMark); marked && !isGo(path) {
		analysed = text.New(content)
	}
	return &file{shown, analysed, analysed.DiffTo(shown)}
}

// halfTyped reports whether the two texts differ in more than a byte order mark.
func (f *file) halfTyped() bool {
	return strings.TrimPrefix(f.shown.String(), byteOrderMark) != strings.TrimPrefix(f.analysed.String(), byteOrderMark)
}

// span returns where the editor shows a site, and whether it still has the text that was analysed.
// A site without an end is taken to reach the end of its line.
func (f *file) span(site source.Site) (_ text.Span, intact bool) {
	span := text.Span{Start: f.analysed.At(site.Line, site.Column), End: f.analysed.At(site.EndLine, site.EndColumn)}
	if site.EndLine == 0 || span.End <= span.Start {
		span.End = f.analysed.Line(site.Line).End
	}
	return f.diff.Follow(span)
}

// word is [file.span] for the name, path or string that starts at a position.
func (f *file) word(at source.Position) (_ text.Span, intact bool) {
	start := f.analysed.At(at.Line, at.Column)
	rest := f.analysed.Cut(text.Span{Start: start, End: f.analysed.Line(at.Line).End})
	if end := strings.IndexAny(rest, " \t,()[]{}|"); end >= 0 && at.Column > 0 {
		rest = rest[:end]
	}
	return f.diff.Follow(text.Span{Start: start, End: start + len(rest)})
}

func isGo(path string) bool { return filepath.Ext(path) == ".go" }

// A disk has the saved files that were asked for, until any may have changed. It is safe for concurrent use.
type disk struct{ files sync.Map }

// maxBytes is the size of the largest file that idlint reads.
const maxBytes = 64 << 20

// file returns a saved file, which is empty if it cannot be read.
func (d *disk) file(path string) *file {
	if known, ok := d.files.Load(path); ok {
		return known.(*file)
	}
	var content string
	if mode, err := source.TypeOf(source.Disk{}, path); err == nil && mode.IsRegular() {
		data, _ := source.ReadFile(source.Disk{}, path)
		content = string(data)
	}
	if !isGo(path) && !utf8.ValidString(content) { // it may be UTF-16
		content, _ = source.ReadText(source.Disk{}, path, maxBytes)
	}
	saved := text.New(content)
	shown := saved
	if rest, marked := strings.CutPrefix(content, byteOrderMark); marked {
		shown = text.New(rest)
	}
	known, _ := d.files.LoadOrStore(path, newFile(path, shown, saved))
	return known.(*file)
}

// A view is the files as one check sees them.
type view struct {
	disk    *disk
	open    map[string]*file
	overlay map[string][]byte // the open files that are not analysed as they are saved
}

func (v view) file(path string) *file {
	if f := v.open[path]; f != nil {
		return f
	}
	return v.disk.file(path)
}

func (v view) tree() source.Tree {
	if len(v.overlay) == 0 {
		return source.Disk{}
	}
	return source.NewOverlay(v.overlay)
}

// treeWithTests also has the unsaved texts of tests, which no check reads.
func (v view) treeWithTests() source.Tree {
	overlay := maps.Clone(v.overlay)
	for path, f := range v.open {
		if strings.HasSuffix(path, "_test.go") {
			overlay[path] = []byte(parsable(f.shown, f).String())
		}
	}
	return source.NewOverlay(overlay)
}

// reverted returns the view in which some files are analysed as they are saved.
func (v view) reverted(chosen func(path string) bool) view {
	w := view{v.disk, maps.Clone(v.open), maps.Clone(v.overlay)}
	for path := range v.overlay {
		if chosen(path) {
			w.open[path] = newFile(path, v.open[path].shown, v.disk.file(path).analysed)
			delete(w.overlay, path)
		}
	}
	return w
}

// manifests count only once they are saved, since the go command would try to download each version that is half typed.
var manifests = []string{"go.mod", "go.sum", "go.work", "go.work.sum"}

// next returns the view of some documents, which follows this one.
func (v view) next(d *disk, documents map[string]Document) view {
	w := view{d, map[string]*file{}, map[string][]byte{}}
	for path, doc := range documents {
		saved, f := d.file(path), v.open[path]
		switch {
		case slices.Contains(manifests, filepath.Base(path)) || strings.HasSuffix(path, "_test.go"):
			f = newFile(path, doc.Text, saved.analysed)
		case f != nil && f.shown == doc.Text:
		case isGo(path) && doc.Text.BareClause() != "" && doc.Text.BareClause() != saved.shown.BareClause():
			f = newFile(path, doc.Text, text.New("")) // a name that is half typed could be taken for that of the package
		case isGo(path):
			f = newFile(path, doc.Text, parsable(doc.Text, f, saved))
		default:
			f = newFile(path, doc.Text, doc.Text)
		}
		w.open[path] = f
		if content := f.analysed.String(); content == "" && isGo(path) && source.IsFile(source.Disk{}, path) {
			w.overlay[path] = nil // or else the go command would refuse its whole package
		} else if content != saved.analysed.String() {
			w.overlay[path] = append([]byte{}, content...)
		}
	}
	return w
}

// parsable returns a Go text if it parses, and else the nearest that does, given some earlier forms of it or nil.
// The result is empty if there is none.
func parsable(now *text.Text, earlier ...*file) *text.Text {
	if text.IsGo(now.String()) {
		return now
	}
	for _, f := range earlier {
		if f != nil && text.IsGo(f.analysed.String()) {
			return now.MendGo(f.analysed)
		}
	}
	if salvaged := now.SalvageGo(); salvaged != nil {
		return salvaged
	}
	return text.New("")
}
