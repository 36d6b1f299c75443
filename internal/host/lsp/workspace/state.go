// Package workspace checks what an editor has open, and gives the results in the protocol's terms.
// It runs a session over the disk with the unsaved texts laid over it, and knows no rule.
package workspace

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/text"
)

// A State is what the editor has told so far. Its methods replace its lists and never change them, so a copy stays as it is.
// Its paths have their links resolved, as a policy's root has.
type State struct {
	folders   []folder
	documents map[string]Document
	edited    string // the document that was last opened or changed
	disk      int    // counts the times that the disk may have changed
}

// A folder is a directory that the editor has open.
type folder struct {
	path  string
	named string // by the editor, perhaps through a link
}

// A Document is a file that the editor has open.
type Document struct {
	URI     protocol.URI
	Version int
	Text    *text.Text
}

// resolve returns a path without links. Neither the file nor its directory need exist.
func resolve(path string) string {
	for at := range source.Upwards(path) {
		if resolved, err := source.Real(at); err == nil {
			return filepath.Join(resolved, path[len(at):])
		}
	}
	return path
}

// AddFolder opens a directory.
func (s *State) AddFolder(uri protocol.URI) {
	if named := uri.Path(); named != "" {
		s.folders = append(slices.Clip(s.folders), folder{resolve(named), named})
	}
}

// RemoveFolder closes a directory.
func (s *State) RemoveFolder(uri protocol.URI) {
	s.folders = slices.DeleteFunc(slices.Clone(s.folders), func(f folder) bool { return f.named == uri.Path() })
}

// Open takes in a document. One that is no file, such as untitled:1, is passed over.
func (s *State) Open(doc protocol.TextDocument) {
	if named := doc.URI.Path(); named != "" {
		s.put(resolve(named), Document{doc.URI, doc.Version, text.New(doc.Text)})
	}
}

// Change edits a document, if it is open.
func (s *State) Change(id protocol.TextDocument, changes []protocol.ContentChange) {
	path, doc := s.Document(id.URI)
	if path == "" {
		return
	}
	for _, change := range changes {
		if change.Range == nil {
			doc.Text = text.New(change.Text)
		} else {
			doc.Text = doc.Text.Replace(doc.Text.Span(*change.Range), change.Text)
		}
	}
	doc.Version = id.Version
	s.put(path, doc)
}

func (s *State) put(path string, doc Document) {
	documents := map[string]Document{}
	maps.Copy(documents, s.documents)
	documents[path] = doc
	s.documents, s.edited = documents, path
}

// Close forgets a document, with all that was not saved.
func (s *State) Close(uri protocol.URI) {
	path, _ := s.Document(uri)
	s.documents = maps.Clone(s.documents)
	delete(s.documents, path)
}

// TouchDisk says that any file may have changed.
func (s *State) TouchDisk() { s.disk++ }

// Document returns an open document with its path, which is "" if there is none.
func (s *State) Document(uri protocol.URI) (string, Document) {
	named := uri.Path()
	for path, doc := range s.documents {
		if doc.URI.Path() == named {
			return path, doc
		}
	}
	return "", Document{}
}

// uriOf returns the name by which the editor knows a file.
func (s *State) uriOf(path string) protocol.URI {
	if doc, open := s.documents[path]; open {
		return doc.URI
	}
	if f, ok := s.folderOf(path); ok {
		path = filepath.Join(f.named, path[len(f.path):])
	}
	return protocol.URIOf(path)
}

func (s *State) folderOf(path string) (folder, bool) {
	for _, f := range s.folders {
		if source.Inside(path, f.path) {
			return f, true
		}
	}
	return folder{}, false
}

// shows reports whether the editor wants the findings of a file. One that has one service open does not want those of the others.
func (s *State) shows(path string) bool {
	_, open := s.documents[path]
	_, inFolder := s.folderOf(path)
	return open || inFolder || len(s.folders) == 0
}
