package ratchet_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/yamledit"
)

const strict = `
-- .idlint.yml --
extends: base.yml
generator: {packages: [ids], ports: [example.com/app.Source.Next], allow-destinations: ['*Name']}
minters: [{func: example.com/kit.New, scheme: ulid, prefix-arg: 0}]
schemes: [ulid, uuid]
classes: {event: prefixed-ulid}
prefixes: {pattern: '[a-z]{2,5}', registry: [ids/ids.go]}
entities:
  User: {prefix: usr, scheme: ulid, table: users, types: [Account]}
  Alert: {prefix: alert, class: event}
  Team: {prefix: team, status: retired}
  Setting: {table: settings}
request-ids: {headers: [X-Acme], types: [example.com/kit.Trace], funcs: [example.com/kit.From], by-name: all, packages: [shop/...]}
routes: {specs: [api/*.yaml], internal: [/ops/**], internal-packages: [tools], funcs: [{func: example.com/kit.Get, path-arg: 1}]}
public-ids: [shareID]
sql: {files: [db/*.sql], dialect: postgres, ignore: [{column: events.id, reason: old}]}
services:
  shop: {path: shop, rules: {opaqueid/order: ratchet}}
  mail: {path: mail}
exclude: [tools/**]
build-tags: [integration]
generated: true
-- base.yml --
preset: recommended
rules: {idcolumn/unique: error}
-- go.mod --
module example.com/app
-- ids/ids.go --
package ids

const Job, Run Prefix = "job", "run"
const Task = Job
-- shop/shop.go --
package shop
-- shop/cart/cart.go --
package cart
-- mail/mail.go --
//go:build linux && !(fast || !integration)

package mail
-- tools/tools.go --
package tools
`

// loosenings has, for each field of the resolved policy, edits that loosen it.
var loosenings = []struct{ fields, edits, want string }{
	{"Service.Levels", "base.yml:: error => warn", "idcolumn/unique falls from error to warn"},
	{"Service.Levels", "order: ratchet => order: warn", "opaqueid/order falls from ratchet to warn in shop"},
	{"Service.Presets", "path: mail => path: mail, preset: ulid", "publicid/link falls from warn to off in mail; publicid/route falls from error to off in mail; publicid/template falls from warn to off in mail"},
	{"Service.Path Policy.Services", "path: shop => path: tools", "opaqueid/order falls from error to ratchet in tools"},
	{"Service.Schemes", "[ulid, uuid] => [ulid, xid]", "schemes gains xid"},
	{"Service.Schemes", "schemes: [ulid, uuid] =>", "schemes allows every scheme"},
	{"Service.Pattern Policy.Pattern Pattern.Text", "{2,5} => {2,6}", "prefixes.pattern widens from [a-z]{2,5} to [a-z]{2,6}"},
	{"Service.Pattern", "pattern: '[a-z]{2,5}', =>", "prefixes.pattern [a-z]{2,5} is removed"},
	{"Service.Classes Class.Prefixed", "event: prefixed-ulid => event: ulid", "the scheme of the entity Alert changes from prefixed-ulid to ulid"},
	{"Entity.Class", ", class: event =>", "the scheme of the entity Alert changes from prefixed-ulid to any"},
	{"Entity.Scheme Class.Scheme", "usr, scheme: ulid => usr, scheme: uuid", "the scheme of the entity User changes from ulid to uuid"},
	{"Service.Generator Generator.Packages", "[ids] => [ids, example.com/app/mail]", "generator.packages gains example.com/app/mail"},
	{"Generator.Packages", "[ids] => [ids/...]", "generator.packages gains ids/..."},
	{"Generator.Packages", "packages: [ids], =>", "generator.packages becomes every package named id, ids, idgen, uid"},
	{"Generator.Replaced", "path: mail => path: mail, generator: {packages: [shop]}", "generator.packages gains shop in mail"},
	{"Generator.Ports", "Source.Next => Source.Other", "generator.ports loses example.com/app.Source.Next"},
	{"Generator.Wiring", "packages: [ids], => packages: [ids], wiring: [shop],", "generator.wiring gains shop"},
	{"Generator.AllowDestinations", "'*Name' => '*'", "generator.allow-destinations gains *"},
	{"Service.SQL SQL.Files", "db/*.sql => db/9*.sql", "sql.files loses db/*.sql in ."},
	{"SQL.Dialect", "postgres => sqlite", "sql.dialect changes from postgres to sqlite"},
	{"SQL.Ignore", "events.id => users.id", "sql.ignore gains users.id"},
	{"Policy.Minters Minter.Func", "kit.New => kit.Make", "minters loses example.com/kit.New"},
	{"Minter.Func", "minters: [ => minters: [{func: example.com/app/ids.New, scheme: ulid}, ", "minters gains example.com/app/ids.New, which then counts as ulid whatever it mints"},
	{"Minter.Func", "minters: [ => minters: [{func: github.com/rs/xid.New, scheme: ulid}, ", "minters gains github.com/rs/xid.New, which then counts as ulid whatever it mints"},
	{"Minter.Scheme", "New, scheme: ulid => New, scheme: uuid", "the minter example.com/kit.New is no longer of the scheme ulid"},
	{"Minter.PrefixArg", ", prefix-arg: 0 =>", "the minter example.com/kit.New no longer has prefix-arg 0"},
	{"Policy.Separator", "prefixes: { => prefixes: {separator: '', ", `prefixes.separator changes from "_" to ""`},
	{"Policy.Registry Registry.Declarations Declaration.Prefix", `ids/ids.go:: "run" => "rn"`, `the prefix "run" of Run is removed`},
	{"Declaration.Entity Entity.Name", "ids/ids.go:: Run => Race", `the prefix "run" of Run is given to Race`},
	{"Declaration.Alias", `ids/ids.go:: const Task = Job => const Task, Toil Prefix = Job, "job"`, `the prefix "job" of Job is given to Toil`},
	{"Declaration.Retired", ", status: retired =>", `the prefix "team" of Team is no longer retired`},
	{"Registry.Entities", "  Setting: {table: settings}\n =>", "the entity Setting is removed"},
	{"Registry.ConstantTypes ConstantType.Name", "ids/ids.go:: Job, Run Prefix => JobPrefix, RunPrefix && ids/ids.go:: Task = Job => TaskPrefix = JobPrefix", "the type Prefix no longer marks a prefix"},
	{"Entity.Table", "table: users => table: people", "the entity User no longer has the table users"},
	{"Entity.Types", "[Account] => [Invoice]", "the entity User gains the type Invoice; the entity User loses the type Account"},
	{"Policy.RequestIDs RequestIDs.Headers", "X-Acme => X-Other", "request-ids.headers loses x-acme"},
	{"RequestIDs.Types", "kit.Trace => kit.Span", "request-ids.types loses example.com/kit.Trace"},
	{"RequestIDs.Funcs", "kit.From => kit.To", "request-ids.funcs loses example.com/kit.From"},
	{"RequestIDs.ByName", "by-name: all => by-name: splits", "request-ids.by-name falls from all to splits"},
	{"RequestIDs.Packages", "[shop/...] => [./...]", "request-ids.packages gains ./..."},
	{"Policy.Routes Routes.Internal", "/ops/** => /**", "routes.internal gains /**"},
	{"Routes.Specs", "api/*.yaml => api/v1.yaml", "routes.specs loses api/*.yaml"},
	{"Routes.InternalPackages", "[tools] => [mail]", "routes.internal-packages gains mail"},
	{"Routes.Funcs RouteFunc.Func", "kit.Get => kit.Put", "routes.funcs loses example.com/kit.Get with path-arg 1"},
	{"RouteFunc.PathArg", "path-arg: 1 => path-arg: 2", "routes.funcs loses example.com/kit.Get with path-arg 1"},
	{"Policy.PublicIDs", "[shareID] => [shareID, id]", "public-ids gains id"},
	{"Policy.Exclude", "tools/** => '*'", "exclude gains *"},
	{"Policy.BuildTags", "[integration] => [fast]", "build-tags loses integration"},
	{"Policy.Generated", "generated: true =>", "generated files are no longer checked"},
}

// judgedElsewhere has the fields that no edit above loosens, and why.
var judgedElsewhere = map[string]string{
	"Registry.Present Service.RequireRegistry":                     "TestDefaultsAndAbsence",
	"Policy.File Policy.Files Policy.Root":                         "TestDefaultsAndAbsence, and the scripts",
	"Policy.Waivers Waiver.Change Waiver.Reason":                   "every loosening is waived in turn",
	"Policy.Digest Policy.Inputs Pattern.Regexp":                   "derived from other fields",
	"Service.Name Service.Declared":                                "decides no finding",
	"Symbol.Pos SQL.FilesAt Declaration.Pos":                       "only a place",
	"Position.File Position.Line Position.Column ConstantType.Dir": "only a place",
	"Routes.SpecsAt":                        "only a place",
	"Policy.Symbols Symbol.Name Symbol.Arg": "repeats the keys that name them",
	"Declaration.Const":                     "the entity that it names is judged",
}

// fieldValues prints the values of each exported field, of any struct of package policy, that v leads to.
func fieldValues(v reflect.Value, into map[string]string) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			return fieldValues(v.Elem(), into)
		}
	case reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, fieldValues(item, into))
		}
	case reflect.Map:
		for _, item := range v.Seq2() {
			if item.Kind() == reflect.Struct {
				fieldValues(item, into)
			}
		}
		return fmt.Sprint(v)
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				parts = append(parts, fieldValues(value, into))
				into[v.Type().Name()+"."+field.Name] += parts[len(parts)-1] + ";"
			}
		}
	default:
		return fmt.Sprint(v)
	}
	return fmt.Sprint(parts)
}

func (r repository) fields() map[string]string {
	r.Helper()
	p, err := policy.Load(source.Disk{}, r.root, "")
	if err != nil {
		r.Fatal(err)
	}
	values := map[string]string{}
	fieldValues(reflect.ValueOf(p), values)
	return values
}

func TestEachLooseningFailsUntilWaived(t *testing.T) {
	t.Parallel()
	r := newRepository(t, strict)
	before := r.fields()
	for _, c := range loosenings {
		verdict := r.expect(c.edits, c.want)
		after := r.fields()
		for field := range strings.FieldsSeq(c.fields) {
			if before[field] == after[field] {
				t.Errorf("%s does not change %s", c.edits, field)
			}
		}
		waivers := "waivers:\n"
		for _, l := range verdict.Loosenings {
			waivers += "- {reason: agreed, change: " + yamledit.Quote(l.Change) + "}\n"
		}
		if r.write(".idlint.yml", r.read(".idlint.yml")+waivers); !r.guard().Passes() {
			t.Errorf("%s still fails with\n%s", c.edits, waivers)
		}
	}
}

func TestGuardJudgesEveryField(t *testing.T) {
	t.Parallel()
	var judged []string
	for _, c := range loosenings {
		judged = append(judged, strings.Fields(c.fields)...)
	}
	for fields := range judgedElsewhere {
		judged = append(judged, strings.Fields(fields)...)
	}
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(typ reflect.Type) {
		for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, typ.Kind()) {
			typ = typ.Elem()
		}
		if typ.Kind() != reflect.Struct || seen[typ] {
			return
		}
		seen[typ] = true
		for field := range typ.Fields() {
			if !field.IsExported() {
				continue
			}
			if visit(field.Type); !slices.Contains(judged, typ.Name()+"."+field.Name) {
				t.Errorf("%s.%s is new: make the guard compare it, and add an edit that loosens it to loosenings", typ.Name(), field.Name)
			}
		}
	}
	visit(reflect.TypeFor[policy.Policy]())
}

func TestTighteningPasses(t *testing.T) {
	t.Parallel()
	r := newRepository(t, strict)
	for _, edits := range []string{
		"=> # a comment\n && order: ratchet => order: error && base.yml:: recommended => public-keys",
		"extends: base.yml => rules: {idcolumn/unique: error} && git rm -q base.yml",
		"[ulid, uuid] => [ulid] && {2,5} => {3,4} && '*Name' => '*TempName' && /ops/** => /ops/jobs/* && tools/** => tools/seed",
		"db/*.sql => '**/*.sql' && [shareID] => [] && [shop/...] => [shop/cart] && [integration] => [integration, slow]",
		"files: [db/*.sql], => && [ids] => [example.com/app/ids] && minters: [ => minters: [{func: example.com/kit.Other, scheme: ulid}, ",
		"prefix: usr, scheme: ulid => prefix: usr, scheme: prefixed-ulid, status: retired && entities: => entities:\n  Order: {prefix: ord}",
		"User: { => Member: { && [Account] => [Account, User]",
		"ids/ids.go:: const Task = Job => const Work = Job && git mv ids/ids.go ids/prefixes.go && ids/ids.go] => ids/prefixes.go]",
		"shop: {path => store: {path &&   mail: {path: mail}\n =>",
		"services: => services:\n  cart: {path: shop/cart, rules: {opaqueid/order: ratchet}}",
		"git mv shop store && path: shop => path: store && [shop/...] => [store/...]",
		"git mv ids keys && [ids] => [keys] && ids/ids.go] => keys/ids.go]",
		"git rm -qr mail &&   mail: {path: mail}\n =>",
		"path: mail => path: mail, sql: {files: [mail/*.sql]}",
		"git mv .idlint.yml .idlint.yaml",
	} {
		r.expect(edits, "")
	}
}

func TestDefaultsAndAbsence(t *testing.T) {
	t.Parallel()
	r := newRepository(t, "-- .idlint.yml --\npreset: typeid\nrules: {publicid: off}\n-- ids/ids.go --\npackage ids\n-- keys/keys.go --\npackage keys")
	r.expect("git rm -q .idlint.yml", "the policy in . is deleted")
	r.expect("=> generator: {packages: [ids]}\n", "")
	r.expect("=> generator: {packages: [keys]}\n", "generator.packages gains keys")
	r.expect("=> sql: {files: [db/*.sql]}\n", "sql.files narrows from every .sql file to [db/*.sql]")
	r.expect("preset: typeid => schemes: [typeid]\nprefixes: {pattern: '[a-z]{2,5}'} && {publicid: off} => {opaqueid/stored: error, opaqueid/unchecked: error, prefixregistry/dynamic: warn}", "prefixes need no registry any more")

	r = newRepository(t, "-- .idlint.yml --\nentities: {User: {prefix: usr}}")
	r.expect("{prefix: usr} => {}", "the registry is removed")

	r = newRepository(t, "-- a/a.go --\npackage a")
	if verdict := r.expect("=> rules: {opaqueid: ratchet}\n && .idlint-baseline.tsv:: => "+baselineHead+"a\tF\topaqueid/parse\ts\t1\n", ""); len(verdict.Adopted) != 1 {
		t.Errorf("adopted %v", verdict.Adopted)
	}

	r = newRepository(t, "-- .idlint.yml --\nrlues: {}")
	r.expect("rlues => rules", "the policy in . does not load at the merge base, so it cannot be compared")
}
