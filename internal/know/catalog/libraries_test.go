package catalog_test

import (
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/know/catalog"
)

// unpinned lists the packages that testdata/libraries cannot require, so whose rows no test checks.
var unpinned = []string{
	// The module proxy did not serve these.
	"github.com/aidarkhanov/nanoid/v2",
	"github.com/hertz-contrib/requestid",
	"github.com/nrednav/cuid2",
	"github.com/sony/sonyflake/v2",
	"go.gearno.de/crypto/uuid",
	// It needs a newer Go than idlint does.
	"github.com/theopenlane/utils/ulids",
}

// laterAPI says where to find the second API of an import path that had two.
var laterAPI = map[string]string{"go.jetpack.io/typeid": "go.jetify.com/typeid"}

// importPaths lists the catalogue's packages in order.
func importPaths() []string {
	var all []string
	for _, library := range catalog.Libraries() {
		all = append(all, library.Paths...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func pinnedPaths() []string {
	return slices.DeleteFunc(importPaths(), func(path string) bool { return slices.Contains(unpinned, path) })
}

func TestRowsFitTheLibraries(t *testing.T) {
	src := newSource(t, pinnedPaths())
	for _, path := range pinnedPaths() {
		t.Run(path, func(t *testing.T) {
			if path == "uuid" && !slices.Contains(build.Default.ReleaseTags, "go1.27") {
				t.Skip("new in Go 1.27")
			}
			if _, err := src.Import(path); err != nil {
				t.Fatal(err)
			}
			roles := catalog.Roles(path)
			for _, name := range slices.Sorted(maps.Keys(roles)) {
				home := path
				if _, err := src.lookup(path, name); err != nil && laterAPI[path] != "" {
					home = laterAPI[path]
				}
				for _, role := range roles[name] {
					if err := src.fit(home, name, role); err != nil {
						t.Errorf("%s as %T: %v", name, role, err)
					}
				}
			}
		})
	}
}

func TestWrongRowsDoNotFit(t *testing.T) {
	const (
		gin    = "github.com/gin-gonic/gin"
		huma   = "github.com/danielgtaylor/huma/v2"
		iris   = "github.com/kataras/iris/v12"
		ulid   = "github.com/oklog/ulid/v2"
		typeid = "go.jetify.com/typeid/v2"
	)
	route := func(template, router catalog.Operand) catalog.Route {
		return catalog.Route{Syntax: catalog.Colons, Template: template, Router: router}
	}
	src := newSource(t, []string{gin, huma, iris, ulid, typeid})
	for _, test := range []struct {
		path, name string
		role       catalog.Role
		want       string
	}{
		{ulid, "Mkae", catalog.Mint{Scheme: catalog.ULID}, "has no Mkae"},
		{ulid, "ULID", catalog.Mint{Scheme: catalog.ULID}, "a type, not a function"},
		{ulid, "Make", catalog.Mint{Scheme: catalog.UUID}, "result's type"},
		{ulid, "Make", catalog.Mint{Scheme: catalog.ULID}, "result's type"},
		{ulid, "Make", catalog.Mint{Scheme: catalog.ULID, Ordered: true, Factory: true}, "Factory"},
		{ulid, "New", catalog.Mint{Scheme: catalog.ULID, Ordered: true, When: catalog.UnlessNil}, "want an interface"},
		{ulid, "Make", catalog.IDType{Scheme: catalog.ULID}, "not a type"},
		{ulid, "Time", catalog.Decode{Arg: catalog.Receiver}, "no receiver"},
		{typeid, "Parse", catalog.Parse{Prefixed: true}, "no parameter named prefix"},
		{typeid, "FromUUID", catalog.Parse{Arg: 0, Prefixed: true}, "is the prefix"},
		{gin, "Engine.GET", route(0, catalog.Receiver), "does not itself declare"},
		{gin, "IRouter.GET", route(0, catalog.Receiver), "does not itself declare"},
		{gin, "RouterGroup.GET", route(1, catalog.Receiver), "want text"},
		{gin, "RouterGroup.GET", route(0, 0), "want a router"},
		{gin, "Context.Redirect", catalog.Redirect{Arg: 0}, "want text"},
		{gin, "Context.JSON", catalog.RespondJSON{Arg: 0}, "want a value of any type"},
		{gin, "Context.Param", catalog.PathParam{Key: 1}, "no argument 1"},
		{gin, "Context.Param", catalog.PathParam{Key: catalog.None}, "want a map"},
		{huma, "Register", catalog.Route{Syntax: catalog.Braces, Template: 1, Field: "URL"}, "text in field URL"},
		{iris, "Party", catalog.RouterType{}, "is an alias"},
	} {
		if err := src.fit(test.path, test.name, test.role); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s.%s as %#v: got %v, want an error with %q", test.path, test.name, test.role, err, test.want)
		}
	}
}

// Without its import, go mod tidy would drop a library from testdata/libraries.
func TestModuleImportsEachLibrary(t *testing.T) {
	name := filepath.Join(librariesModule, "libraries.go")
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	covered := slices.Clone(unpinned)
	for _, spec := range file.Imports {
		covered = append(covered, strings.Trim(spec.Path.Value, `"`))
	}
	for _, path := range importPaths() {
		if isThirdParty(path) && !slices.Contains(covered, path) {
			t.Errorf("import %s in %s, and run go mod tidy there", path, name)
		}
	}
	for _, path := range covered {
		if catalog.Roles(path) == nil {
			t.Errorf("%s is imported or listed as unpinned, but has no rows", path)
		}
	}
}

// Find gives the first role of a kind, so a second would never be seen.
func TestNoNameHasARoleTwice(t *testing.T) {
	for _, path := range importPaths() {
		for name, roles := range catalog.Roles(path) {
			seen := map[reflect.Type]bool{}
			for _, role := range roles {
				if seen[reflect.TypeOf(role)] {
					t.Errorf("%s.%s is %T twice", path, name, role)
				}
				seen[reflect.TypeOf(role)] = true
			}
		}
	}
}
