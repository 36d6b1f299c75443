// Package spec reads the routes that an API's description declares: an OpenAPI document,
// the google.api.http options of a .proto file, or the HTTP rules of a gRPC service configuration.
//
// That a file declares a route does not show that anything serves it.
package spec

import (
	"fmt"
	"path"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
)

// A Spec is one description.
type Spec struct {
	RPC        bool // its routes are bindings of RPCs, and not OpenAPI's paths
	Routes     []Route
	Directives []ignore.Directive
}

// A Route is a path key of OpenAPI, or the pattern of one binding.
type Route struct {
	source.Site
	Template string
	Methods  []string // in upper case; nil if they stand in another file
	Service  string   // of a binding, without its package
	IDs      []string // the parameters that the spec describes as IDs
	Keys     []string // those that it shows to be chosen by clients, as [names.Key] gives them
	Internal bool     // each of its operations is tagged admin or internal
	Prefixes []string // where the spec says that it is served; one at least
}

// A Fault is what keeps a description from being read.
type Fault struct {
	File  string
	Line  int
	Cause string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Cause) }

// MayBe reports whether a file's name is one that a description could have.
func MayBe(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".yaml", ".yml", ".json", ".proto":
		return true
	}
	return false
}

// IsProto reports whether a file is in the protobuf language.
func IsProto(name string) bool { return strings.EqualFold(path.Ext(name), ".proto") }

// Read reads the file with a relative name and a text, and returns nil if it is no description.
// It asks open for the text of a file that holds an OpenAPI document's paths. Its error is a [*Fault].
func Read(name, text string, open func(name string) (string, error)) (*Spec, error) {
	if IsProto(name) {
		return readProto(name, text)
	}
	if !openAPIKey().MatchString(text) && !strings.Contains(text, "selector") {
		return nil, nil
	}
	doc, err := parseYAML(name, text)
	switch {
	case err != nil && (openAPIKey().MatchString(text) || strings.Contains(text, "google.api.Service")):
		return nil, err
	case err != nil:
		return nil, nil
	case field(doc.root, "openapi") != nil || field(doc.root, "swagger") != nil:
		return readOpenAPI(doc, open)
	case field(field(doc.root, "http"), "rules") != nil:
		return readRules(doc), nil
	}
	return nil, nil
}

// directive returns the directive in a comment that lies at a site and covers the lines up to last, if it is one.
func directive(comment string, at source.Site, last int) (ignore.Directive, bool) {
	d, ok := ignore.Parse(comment)
	d.File, d.Declaration, d.Line, d.Column, d.EndColumn = at.File, at.Declaration, at.Line, at.Column, at.EndColumn
	if !d.FileWide {
		d.From, d.To = at.Line, last
	}
	return d, ok
}
