package graph

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// A folder is a directory as one target sees it. The builds of a run share it, so twenty modules read net/http once.
type folder struct {
	hasGo, hasGoMod bool // tests count as Go
	// pkg returns the package's name, files and imports. It is not ok if a file is at fault, for the go command to explain.
	pkg func() (s Source, ok bool)
}

func (r *reader) folder(dir string) *folder {
	key := [2]string{r.context, dir}
	list, ok := r.folders.Load(key)
	if !ok {
		list, _ = r.folders.LoadOrStore(key, sync.OnceValue(func() *folder {
			d := source.List(r.Files, dir)
			isGo := func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") && !e.IsDir() }
			names := d.GoFiles()
			return &folder{slices.ContainsFunc(d.Entries, isGo), d.Holds("go.mod"), sync.OnceValues(func() (Source, bool) {
				return r.readPackage(dir, names)
			})}
		}))
	}
	return list.(func() *folder)()
}

// readPackage takes those of a directory's files that the target compiles.
func (r *reader) readPackage(dir string, names []string) (s Source, ok bool) {
	s.Dir = dir
	buffer := make([]byte, usualHeaderBytes)
	for _, name := range names {
		if !r.target.admits(name) {
			s.Ignored = append(s.Ignored, name)
			continue
		}
		h, ok := readHeader(r.Files, filepath.Join(dir, name), buffer)
		meets, err := r.target.meets(h)
		switch {
		case !ok || err != nil || meets && s.Name != "" && s.Name != h.pkg:
			return s, false
		case meets:
			s.Name, s.Files, s.ImportPaths = h.pkg, append(s.Files, name), append(s.ImportPaths, h.imports...)
		default:
			s.Ignored = append(s.Ignored, name)
		}
	}
	slices.Sort(s.ImportPaths)
	s.Cgo = slices.Contains(s.ImportPaths, "C")
	s.ImportPaths = slices.DeleteFunc(slices.Compact(s.ImportPaths), func(path string) bool { return path == "C" })
	if len(s.Files) == 0 {
		s.constrain()
	}
	return s, len(names) > 0 && !slices.ContainsFunc(s.ImportPaths, func(path string) bool { return !gomod.NamesPackage(path) })
}

// usualHeaderBytes holds the license, the package's comment and the imports of nearly every file.
const usualHeaderBytes = 4096

// readHeader reads no more of a file than fits the buffer, if its header ends there. The header's text lasts as long as the buffer.
func readHeader(files source.Tree, name string, buffer []byte) (h header, ok bool) {
	src, err := source.ReadStart(files, name, buffer)
	f, text := outline.ParseHeader(src)
	if len(src) == len(buffer) && !outline.StartsWithDecl(src[len(text):]) {
		src, err = source.ReadFile(files, name)
		f, text = outline.ParseHeader(src)
	}
	return headerOf(filepath.Base(name), f, text), err == nil && !f.Broken
}
