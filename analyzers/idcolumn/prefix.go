package idcolumn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/suite/rule"
	"github.com/idlint/idlint/internal/suite/tables"
)

var prefixRule = columnRule{tables.Rule{Name: "idcolumn/prefix", Judge: judgePrefix, OfDatabase: true}, rule.NeedsRegistry}

const prefixFunc = "generate_prefixed_id"

func judgePrefix(v *tables.View, c tables.Column) *tables.Fault {
	if rule.NeedsRegistry(v.Policy, v.Service) != "" {
		return nil
	}
	filling, at := v.Schema.Filling(c.Table, c.Column)
	for _, call := range filling.Calls {
		if call.Func != prefixFunc || !call.Constant || call.Argument == "" {
			continue
		}
		if problem := prefixProblem(v, c, call.Argument); problem != "" {
			text := fmt.Sprintf("is minted with the prefix %q, which %s; %s", call.Argument, problem, prefixAdvice(v, c, call.Argument))
			return &tables.Fault{At: at, Text: text}
		}
	}
	owner, isID := v.Owner(c)
	if !isID || !owner.Own || owner.Entity == nil || !mintsBare(filling) || !needsPrefix(v, c, owner) {
		return nil
	}
	return &tables.Fault{At: at, Text: fmt.Sprintf("is minted by %s with no prefix, which %s's IDs need; %s",
		display.Head(filling.Text, maxExpression), owner.Entity.Name, prefixAdvice(v, c, ""))}
}

var (
	// bareMinter matches the functions that are known to give an ID with no prefix. One of the service's own may add any.
	bareMinter = lazy.Regexp(`^(uuid|uuid_?v\d|newid|nextval|random|randomblob|gen_random_\w+|uuid_generate_v\w+|` +
		`(gen_|generate_|new_)?(uuid(_?v\d)?|ulid|ksuid|nanoid|xid|cuid))$`)
	// reshaper matches those that only change its form.
	reshaper = lazy.Regexp(`^(replace|lower|upper|encode|(un)?hex|md5|substr(ing)?|left|right|[lr]pad)$`)
	// plainString matches the strings of an expression that are no prefix.
	plainString = lazy.Regexp(`'(-|0|hex|base64|)'|(?i:nextval)\('[^']*'`)
)

// mintsBare reports whether a default makes an ID and joins nothing to it.
func mintsBare(d schema.Default) bool {
	mints := func(call schema.Call) bool {
		return bareMinter().MatchString(call.Func) || call.Func == prefixFunc && call.Constant && call.Argument == ""
	}
	return slices.ContainsFunc(d.Calls, mints) && !strings.ContainsAny(plainString().ReplaceAllString(d.Text, ""), "'|") &&
		!slices.ContainsFunc(d.Calls, func(call schema.Call) bool { return !mints(call) && !reshaper().MatchString(call.Func) })
}

// needsPrefix reports whether an entity has a prefix, and its IDs reach the database with it.
func needsPrefix(v *tables.View, c tables.Column, owner tables.Owner) bool {
	return longestPrefix(v, owner.Entity) > 0 && !slices.ContainsFunc(formatsOf(v, c, owner), func(f idFormat) bool { return f.prefixed == 0 })
}

func prefixProblem(v *tables.View, c tables.Column, prefix string) string {
	registry := &v.Policy.Registry
	declared := registry.Declared(prefix)
	owner, _ := v.Owner(c)
	belongs := func(d policy.Declaration) bool {
		home := tableOf(v, d.Entity)
		return d.Entity == owner.Entity || tables.SameTable(home, c.Table.Name) || home == "" && !hasOtherPrefix(v, owner.Entity)
	}
	switch {
	case len(declared) == 0:
		return "is not registered"
	case registry.Retired(prefix):
		return "is retired"
	case slices.ContainsFunc(declared, belongs):
		return ""
	case tableOf(v, declared[0].Entity) == "":
		return "belongs to " + declared[0].Entity.Name
	}
	return fmt.Sprintf("belongs to %s of the table %s", declared[0].Entity.Name, tableOf(v, declared[0].Entity))
}

// tableOf returns the table that an entity claims, or else the one of its name, or "".
func tableOf(v *tables.View, entity *policy.Entity) string {
	if t := v.Table(entity.Name); t != nil && entity.Table == "" {
		return t.Name
	}
	return entity.Table
}

func hasOtherPrefix(v *tables.View, entity *policy.Entity) bool {
	return entity != nil && longestPrefix(v, entity) > 0
}

func prefixAdvice(v *tables.View, c tables.Column, prefix string) string {
	entity := v.Entity(c.Table)
	var free []string // of entities that have no table
	for _, d := range v.Policy.Registry.Declarations {
		switch {
		case d.Retired:
		case d.Entity == entity:
			return fmt.Sprintf("use %s's prefix %q", entity.Name, d.Prefix)
		case tableOf(v, d.Entity) == "":
			free = append(free, d.Prefix)
		}
	}
	if near := names.Nearest(prefix, free); near != "" {
		return fmt.Sprintf("register one for this table, or did you mean %q?", near)
	}
	return "register one for this table"
}
