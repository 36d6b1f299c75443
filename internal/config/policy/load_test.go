package policy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

func TestNoPolicy(t *testing.T) {
	root := layOut(t, "-- work/go.work --\n-- work/a/go.mod --\n-- work/a/b/b.go --\n")
	dir := filepath.Join(root, "work", "a", "b")
	for _, step := range []struct{ remove, root string }{{"", ""}, {".git", "work"}, {"work/go.work", "work/a"}} {
		if step.remove != "" {
			if err := os.RemoveAll(filepath.Join(root, step.remove)); err != nil {
				t.Fatal(err)
			}
		}
		p := loadAt(t, dir)
		equal(t, p.Root, filepath.Join(root, step.root))
		equal(t, []any{p.File, p.Separator, p.Registry.Present, p.ServiceAt("a").Levels["noinlineuuid/mint"]}, "[ _ false error]")
	}
}

func TestFind(t *testing.T) {
	root := layOut(t, "{}\n-- a/.idlint.yaml --\n-- a/b/b.go --\n-- other/.git --\n-- two/.idlint.yml --\n-- two/.idlint.yaml --\n")
	equal(t, loadAt(t, filepath.Join(root, "a", "b")).File, filepath.Join(root, "a", ".idlint.yaml"))
	equal(t, loadAt(t, filepath.Join(root, "other")).File, "")
	refuses(t, filepath.Join(root, "two"), "keep one of the two")

	through := filepath.Join(t.TempDir(), "link")
	link(t, root, through)
	equal(t, loadAt(t, through).Root, root)
}

func TestExplicitFileTakesItsOwnRoot(t *testing.T) {
	here, there := layOut(t, "{}"), layOut(t, "-- strict.yml --\ngenerated: true")
	p, err := policy.Load(source.Disk{}, here, filepath.Join(there, "strict.yml"))
	if err != nil || p.Root != there || !p.Generated {
		t.Errorf("got %+v, %v", p, err)
	}
	if _, err := policy.Load(source.Disk{}, here, "absent.yml"); err == nil {
		t.Error("a missing file loads")
	}
}

func TestEveryKey(t *testing.T) {
	p := load(t, `
preset: matrix
generator: {packages: [./ids/, 'kit\...', example.com/app/ids, example.com/lib/uid], ports: [(example.com/app/ids.Source).Next], wiring: [./kit], allow-destinations: '*Name'}
minters: [{func: 'example.com/lib/uid.(*Node).Next()', scheme: NanoID, prefix-arg: 0}, {func: example.com/lib/uid.New}]
schemes: ulid
classes: {resource: prefixed-ulid}
prefixes: {pattern: a|b, separator: ''}
entities: {User: {prefix: a, class: resource, table: users, types: [Account]}, Job: {scheme: prefixed-xid}}
request-ids: {headers: [X-Acme-Id], types: [example.com/app/ids.Trace], funcs: [example.com/app/ids.From], by-name: all, packages: [ids]}
routes: {internal: [/ops/**], internal-packages: [kit/...], funcs: [{func: example.com/lib/web.Get, path-arg: 1}]}
public-ids: [shareID]
sql: {files: ['./db\*.sql'], dialect: mysql, ignore: [{column: events.id, reason: the broker's}]}
exclude: [/tools/, gen/...]
build-tags: [integration]
generated: yes
waivers: [{change: c, reason: r}]
-- go.mod --
module example.com/app
-- ids/ids.go --
-- kit/kit.go --
`)
	s := p.ServiceAt(".")
	equal(t, s.Generator, "{[ids kit/... example.com/app/ids example.com/lib/uid] [example.com/app/ids.Source.Next] [kit] [*Name] false}")
	equal(t, []any{p.Minters[0].Func, p.Minters[0].Scheme, p.Minters[0].PrefixArg, p.Symbols[0].Pos.Line, p.Minters[1].PrefixArg}, "[example.com/lib/uid.Node.Next nanoid 0 4 -2]")
	equal(t, []any{s.Schemes, s.ClassOf(p.Registry.Entity("account")), s.ClassOf(p.Registry.Entity("Job")), s.Classes["singleton"]}, "[[ulid] prefixed-ulid prefixed-xid compound]")
	equal(t, []any{p.Pattern.Regexp.MatchString("a"), p.Pattern.Regexp.MatchString("ab"), p.Separator == ""}, "[true false true]")
	equal(t, []any{p.RequestIDs.Types, p.RequestIDs.Funcs, p.RequestIDs.ByName, p.RequestIDs.Packages}, "[[example.com/app/ids.Trace] [example.com/app/ids.From] all [ids]]")
	if headers := strings.Join(p.RequestIDs.Headers, " "); !strings.Contains(headers, "x-acme-id") || !strings.Contains(headers, "x-request-id") {
		t.Errorf("the headers are %s", headers)
	}
	equal(t, []any{p.Routes.Internal, p.Routes.InternalPackages, p.Routes.Funcs[0].PathArg}, "[[/ops/**] [kit/...] 1]")
	equal(t, []any{s.SQL.Files, s.SQL.Dialect, s.SQL.Ignore[0]}, "[[db/*.sql] mysql events.id]")
	equal(t, []any{p.PublicIDs, p.Exclude, p.BuildTags, p.Generated, p.Waivers}, "[[shareID] [tools gen/**] [integration] true [{c r}]]")
}

func TestExtends(t *testing.T) {
	const archive = `extends: config/team.yml
exclude: [own]
entities: {user: {table: people}}
rules: {opaqueid/order: warn}
-- config/team.yml --
extends: company.yaml
rules: {opaqueid/order: off, opaqueid/parse: ratchet}
-- config/company.yaml --
exclude: [company]
prefixes: {registry: ids.md}
entities: {User: {prefix: usr, table: users}}
-- config/ids.md --
Prefix | Entity
-|-
org | Organization
`
	root := layOut(t, archive)
	p := loadAt(t, root)
	levels := p.ServiceAt(".").Levels
	equal(t, []any{p.Exclude, levels["opaqueid/order"], levels["opaqueid/parse"], p.Registry.Entity("User").Table, len(p.Inputs)}, "[[own] warn ratchet people 4]")
	equal(t, declarations(p), "usr=User:3 org=Organization:3")

	equal(t, load(t, archive).Digest, p.Digest)
	for _, input := range p.Inputs {
		content, err := os.ReadFile(input)
		if err != nil {
			t.Fatal(err)
		}
		before := loadAt(t, root).Digest
		if write(t, "", input, string(content)+"\n# more\n"); loadAt(t, root).Digest == before {
			t.Errorf("the digest ignores %s", input)
		}
	}
}

func TestFilesInModules(t *testing.T) {
	const standard = "preset: ulid\nprefixes: {registry: prefixes.go}\n"
	const prefixes = "package standard\ntype Prefix string\nconst User Prefix = `usr`\n"
	const require = "module example.com/app\nrequire example.com/standard v1.2.0\n"
	check := func(t *testing.T, root, dir string) {
		t.Helper()
		write(t, dir, "idlint.yml", standard)
		write(t, dir, "prefixes.go", prefixes)
		write(t, root, ".idlint.yml", "extends: example.com/standard/idlint.yml")
		p := loadAt(t, root)
		equal(t, []any{p.ServiceAt(".").Schemes, declarations(p), p.Registry.ConstantTypes}, "[[ulid] usr=User:3 [{ Prefix}]]")
	}
	t.Run("vendored", func(t *testing.T) {
		root := layOut(t, "-- go.mod --\n"+require)
		check(t, root, filepath.Join(root, "vendor/example.com/standard"))
	})
	t.Run("replaced in a nested module", func(t *testing.T) {
		dir := layOut(t, "-- go.mod --\nmodule example.com/standard")
		check(t, layOut(t, "-- a/go.mod --\n"+require+"replace example.com/standard => "+dir), dir)
	})
	t.Run("downloaded", func(t *testing.T) {
		serve(t, "example.com/standard", "v1.2.0", map[string]string{"idlint.yml": standard, "prefixes.go": prefixes})
		root := layOut(t, "-- go.mod --\n"+require)
		check(t, root, t.TempDir())
		write(t, root, "go.mod", strings.Replace(require, "v1.2.0", "v1.3.0", 1))
		refuses(t, root, "make go mod download example.com/standard@v1.3.0 work")
	})
}

func TestAsSaved(t *testing.T) {
	const text = "# é\nrules:\n  opaqueid/order: off\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"CRLF and BOM": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":       utf16,
		"Latin-1":      strings.ReplaceAll(text, "é", "\xe9"),
		"capitals":     strings.ToUpper(text),
		"markers":      "---\n" + text + "---\n",
		"empty keys":   text + "exclude:\nservices: ~\n",
		"merge key":    "rules: {opaqueid/order: off, <<: {opaqueid/order: error}}",
	} {
		t.Run(name, func(t *testing.T) {
			root := layOut(t, "")
			write(t, root, ".idlint.yml", content)
			equal(t, loadAt(t, root).ServiceAt(".").Levels["opaqueid/order"], "off")
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	root := layOut(b, "preset: typeid\ngenerator: {packages: [ids]}\nprefixes: {registry: ids/ids.go}\nservices: {ids: {rules: {publicid: warn}}}\n"+
		"-- ids/ids.go --\npackage ids\n"+repeat(55, "const Entity%[1]dPrefix = `e%[1]d`\n"))
	for b.Loop() {
		loadAt(b, root)
	}
}
