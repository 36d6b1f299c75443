package protocol

import (
	"net/url"
	"path/filepath"
	"strings"
)

// A URI names a document. Clients differ in what they escape, so two are compared by their paths.
type URI string

// URIOf returns the URI of an absolute path.
func URIOf(path string) URI {
	u := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	if share, ok := strings.CutPrefix(u.Path, "//"); ok { // \\host\share\file
		u.Host, u.Path, _ = strings.Cut(share, "/")
	}
	u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	return URI(u.String())
}

// Path returns the absolute path of a file, or "" for a document that is none, such as untitled:1.
func (uri URI) Path() string {
	u, err := url.Parse(string(uri))
	if err != nil || u.Scheme != "file" || !strings.HasPrefix(u.Path, "/") {
		return ""
	}
	path := u.Path
	if volume := filepath.VolumeName(path[1:]); volume != "" { // /c:/file
		path = strings.ToUpper(volume) + path[1+len(volume):]
	} else if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	}
	return filepath.Clean(filepath.FromSlash(path))
}
