package spec_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/model/route/spec"
)

func noFile(string) (string, error) { return "", fs.ErrNotExist }

// The routes of each example are "service methods prefixes template", apart by semicolons.
var examples = []struct{ name, text, routes string }{
	{"a.yaml", "name: no spec\npaths: {/a: {}}", "none"},
	{"a.yaml", "selector: {{ .Values.broken", "none"},
	{"a.yaml", "openapi: 3.1.0", ""},
	{"a.yaml", "swagger: '2.0'\nbasePath: /v1/\npaths: {/a: {get: {}, parameters: []}, x-b: {}}", "[GET] [/v1] /a"},
	{"a.yaml", "openapi: 3.2.0\nservers: [{url: //h/a}, {url: b/}]\npaths: {/c: {additionalOperations: {Copy: {}}}}", "[COPY] [/a /b] /c"},
	{"a.yaml", "openapi: 3.0.0\nservers: [{url: /a}]\npaths: {/c: {servers: [{url: '{s}://h/b'}], $ref: c.yaml}}", "[] [/b] /c"},
	{"a.yaml", "openapi: 3.0.0\npaths: &p\n  <<: *p\n  /a: {}", "[] [] /a"},
	{"a.json", "{\"info\":\"é\\ud83d\\ude00\u2028\",\n\t\t\"paths\":{\"/a\":{}},\"openapi\":\"3.0.0\"}", "[] [] /a"},
	{"a.json", `{"info":"\\/","paths":{"\/a\/b":{}},"openapi":"3.0.0"}`, "[] [] /a/b"},
	{"a.yml", "http: {rules: [{selector: a.b.S.M, custom: {kind: head, path: /a}, additionalBindings: {put: /b}}]}", "S [HEAD] [] /a; S [PUT] [] /b"},
	{"a.proto", `service S { rpc M(A) returns (A) { option (google.api.http) = < get: "/a/" 'b' >; option (other).get = "/c"; } }`, "S [GET] [] /a/b"},
	{"a.proto", `service S { rpc M(A) returns (A) { option (.google.api.http).custom.path = "/a"; } }`, "S [] [] /a"},
	{"a.proto", `service S { rpc M(A) returns (A) { option (google.api.http) = { body: "get", post: "/a\"}" }; } }`, `S [POST] [] /a\"}`},
	{"a.proto", `message M { string option = 1 [(x) = { get: "/a" }]; } // option (google.api.http).get = "/b"`, ""},
}

func TestRead(t *testing.T) {
	for _, test := range examples {
		s, err := spec.Read(test.name, test.text, noFile)
		got := []string{"none"}
		if s != nil {
			got = nil
			for _, r := range s.Routes {
				got = append(got, strings.TrimSpace(fmt.Sprint(r.Service, " ", r.Methods, r.Prefixes, " ", r.Template)))
			}
		}
		if err != nil || strings.Join(got, "; ") != test.routes {
			t.Errorf("%s\nhas %q and the error %v, want %s", test.text, got, err, test.routes)
		}
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.yaml", "openapi: 3.0.0\npaths:\n  /a: 'open", "a.yaml:3: found unexpected end of stream"},
		{"a/b.yaml", "openapi: 3.0.0\npaths:\n  $ref: c.yaml", "a/b.yaml:3: cannot read a/c.yaml: file does not exist"},
		{"a.yaml", "openapi: 3.0.0\na: " + strings.Repeat("[", 20_000), "a.yaml:2: exceeded max depth of 10000"},
		{"a.proto", "service S {\n rpc M(A) returns (A) {\n}", "a.proto:1: this { is not closed"},
		{"a.proto", "/* a\n */ option a = [\n}", "a.proto:3: this } closes nothing"},
		{"a.proto", "\nimport \"a\n\";", "a.proto:2: a string or a comment is not closed"},
	} {
		_, err := spec.Read(test.name, test.text, noFile)
		if _, ok := errors.AsType[*spec.Fault](err); !ok || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

// However a document is written, each path key is found, and its site holds it.
func TestSitesHoldTheirKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOfDistinct(rapid.StringMatching(`/[a-zéß世{}/ :#-]{0,12}`), rapid.ID).Draw(t, "keys")
		paths := map[string]any{}
		for _, key := range keys {
			paths[key] = map[string]any{"get": map[string]string{"summary": rapid.StringMatching(`[a-zé世😀"#\n ]{0,9}`).Draw(t, "summary")}}
		}
		marshal := rapid.SampledFrom([]func(any) ([]byte, error){
			yaml.Marshal, json.Marshal, func(v any) ([]byte, error) { return json.MarshalIndent(v, "", "\t") },
		}).Draw(t, "form")
		text, _ := marshal(map[string]any{"openapi": "3.0.0", "paths": paths})
		s, err := spec.Read("a.yaml", string(text), noFile)
		if err != nil || len(s.Routes) != len(keys) {
			t.Fatalf("%s\nhas %v, and the error %v", text, s, err)
		}
		for _, r := range s.Routes {
			written := strings.Split(string(text), "\n")[r.Line-1][r.Column-1 : r.EndColumn-1]
			if !slices.Contains(keys, r.Template) || strings.Trim(written, `"'`) != r.Template {
				t.Fatalf("%s\nhas %q at %q", text, r.Template, written)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, test := range examples {
		f.Add(test.text + "\n # idlint:ignore a b\n// idlint:ignore a b\n")
	}
	f.Add(`{openapi: 3.0.0, B: {schema: {allOf: [{$ref: "#/B/schema"}], required: [id], properties: {id: {type: string}}}},
paths: {/a: {post: {operationId: createA, requestBody: {$ref: "#/B"}, responses: {201: {$ref: "#/B"}}}}, "/a/{id}": {}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "\r\n", "\n") // as it is read
		lines := strings.Split(text, "\n")
		for _, name := range []string{"a.yaml", "a.proto"} {
			s, _ := spec.Read(name, text, func(string) (string, error) { return text, nil })
			if s == nil {
				continue
			}
			for _, r := range s.Routes {
				if r.Line < 1 || r.Line > len(lines) || r.Column < 1 || r.Column > r.EndColumn || len(r.Prefixes) == 0 {
					t.Errorf("%s has the route %+v", name, r)
				}
			}
			for _, d := range s.Directives {
				if d.From > d.To || d.Line > len(lines) {
					t.Errorf("%s has the directive %+v", name, d)
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, form := range []struct{ name, head, route, tail string }{
		{"a.yaml", "openapi: 3.0.0\npaths:\n", "  # idlint:ignore publicid old\n  /a%d/{id}:\n    get: {}\n", ""},
		{"a.json", `{"openapi":"3.0.0","paths":{`, `"/a%d/{id}":{"get":{}},`, `"/":{}}}`},
		{"a.proto", "service S {\n", "// idlint:ignore publicid old\nrpc M(A) returns (A) { option (google.api.http).get = \"/a%d/{id}\"; }\n", "}"},
	} {
		for _, routes := range []int{1000, 10_000} {
			var text strings.Builder
			for i := range routes {
				fmt.Fprintf(&text, form.route, i)
			}
			b.Run(fmt.Sprint(form.name, "/", routes), func(b *testing.B) {
				for b.Loop() {
					if s, err := spec.Read(form.name, form.head+text.String()+form.tail, noFile); err != nil || len(s.Routes) < routes {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
