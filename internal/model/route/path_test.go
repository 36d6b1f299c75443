package route_test

import (
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model/route"
)

// holes turns each § into the mark for an unknown piece of text.
func holes(s string) string { return strings.ReplaceAll(s, "§", value.Hole) }

func TestPathOf(t *testing.T) {
	for pattern, want := range map[string]string{
		"/a/{id}":                  "/a/{id}",
		"GET,POST:/a":              "/a",
		"GET  /a":                  "/a",
		"POST example.com:8080/a":  "/a",
		"admin.example.com/a.json": "/a.json",
		"users/:id":                "users/:id",
		"§ §/a":                    "/a",
		"/a§/b":                    "/a/b",
		"/§-x/b":                   "/*-x/b",
	} {
		if got := route.PathOf(holes(pattern)); got != want {
			t.Errorf("PathOf(%q) = %q, want %q", pattern, got, want)
		}
	}
}
