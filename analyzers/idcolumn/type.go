package idcolumn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/suite/tables"
)

var typeRule = columnRule{tables.Rule{Name: "idcolumn/type", Judge: judgeType}, needsSchemes}

func needsSchemes(pol *policy.Policy, service *policy.Service) string {
	hasScheme := func(e *policy.Entity) bool { return service.ClassOf(e).Scheme != "" }
	if service.Schemes != nil || slices.ContainsFunc(pol.Registry.Entities, hasScheme) {
		return ""
	}
	return "schemes"
}

// textWidths holds the characters of an ID without its prefix. Where a scheme's
// length is a setting, it is the least in common use, so that no sound column is reported.
var textWidths = map[catalog.Scheme]int{
	catalog.UUID: 36, catalog.ULID: 26, catalog.TypeID: 26, catalog.NanoID: 12, catalog.KSUID: 27,
	catalog.XID: 20, catalog.CUID: 24, catalog.Snowflake: 19, catalog.ObjectID: 24, catalog.Compound: 3,
}

// An idFormat is one form that a column's IDs may take.
type idFormat struct {
	scheme   catalog.Scheme
	prefixed int // characters of the prefix and separator
	length   int // of a nanoid whose Go type gives it
}

func (s idFormat) width() int { return s.prefixed + cmp.Or(s.length, textWidths[s.scheme]) }

func (s idFormat) fits(t schema.Type) bool {
	wide := t.Size == 0 || t.Size >= s.width()
	switch t.Kind {
	case schema.Text:
		return wide
	case schema.Integer:
		return wide && s == idFormat{scheme: catalog.Snowflake}
	case schema.UUID:
		return s == idFormat{scheme: catalog.UUID}
	}
	return t.Kind != schema.Other
}

func (s idFormat) String() string {
	if s.prefixed > 0 && s.scheme != catalog.TypeID {
		return "prefixed " + string(s.scheme)
	}
	return string(s.scheme)
}

func judgeType(v *tables.View, c tables.Column) *tables.Fault {
	owner, isID := v.Owner(c)
	if !isID && !isStrayUUID(v, c) {
		return nil
	}
	formats, capacity := formatsOf(v, c, owner), v.Schema.Capacity(c.Column)
	if len(formats) == 0 || slices.ContainsFunc(formats, func(s idFormat) bool { return s.fits(capacity) }) {
		return nil
	}
	// A standard that lets the database number rows has no quarrel with a number that never leaves it.
	if v.Service.Levels[defaultRule.Name] == policy.Off && v.IsInnerKey(c) {
		return nil
	}
	return &tables.Fault{At: c.TypedAt, Text: fmt.Sprintf("is %s, which cannot hold %s; use %s", c.Type.Name, describe(formats, owner), advice(formats))}
}

// isStrayUUID matches a tenant_id of type uuid where no UUID is allowed. Whichever service mints its values, they do not fit.
func isStrayUUID(v *tables.View, c tables.Column) bool {
	stem, endsInID := tables.IDStem(c.Name)
	return c.Type.Kind == schema.UUID && !slices.Contains(v.Service.Schemes, catalog.UUID) && !tables.IsForeign(c.Name) &&
		(endsInID && stem != "" || names.Key(c.Name) == "idempotencykey")
}

// describe names the IDs of an owner, for a message.
func describe(formats []idFormat, owner tables.Owner) string {
	kinds := strings.Join(lists.Map(formats, idFormat.String), " or ") + " IDs"
	if owner.Entity != nil {
		return owner.Entity.Name + "'s " + kinds
	}
	return kinds
}

// advice names a type that holds the IDs.
func advice(formats []idFormat) string {
	switch s := formats[0]; {
	case len(formats) > 1, s.scheme == catalog.Compound, s.scheme == catalog.NanoID && s.length == 0, s.scheme == catalog.CUID:
		return "text, or a varchar that is wide enough"
	case s == idFormat{scheme: catalog.Snowflake}:
		return "bigint"
	case s == idFormat{scheme: catalog.UUID}:
		return "uuid, or text of 36 characters"
	default:
		return fmt.Sprintf("text of at least %d characters", s.width())
	}
}

// formatsOf returns the forms that a column's IDs can take, or none if any can.
// Where their entity has a type of package ids with a scheme that is allowed, that says which.
func formatsOf(v *tables.View, c tables.Column, owner tables.Owner) []idFormat {
	formats := allowedFormats(v, owner.Entity)
	t, typed := v.IDType(owner)
	if len(formats) > 0 && (c.AsUUID || t.AsUUID) {
		return []idFormat{{scheme: catalog.UUID}}
	}
	i := slices.IndexFunc(formats, func(s idFormat) bool { return s.scheme == t.Scheme })
	isUUID := func(s idFormat) bool { return s.scheme == catalog.UUID }
	if !typed && owner.Entity != nil && !v.Service.ClassOf(owner.Entity).Prefixed && c.Type.Kind == schema.UUID &&
		slices.ContainsFunc(formats, isUUID) && v.KeysAreUUIDs() {
		return []idFormat{{scheme: catalog.UUID}}
	}
	if !typed || i < 0 {
		return formats
	}
	exact := idFormat{t.Scheme, formats[i].prefixed, t.Length}
	if t.Prefix != "" {
		exact.prefixed = len(t.Prefix + "_")
	}
	return []idFormat{exact}
}

// allowedFormats returns the forms that the policy allows for the IDs of an entity, which may be nil.
func allowedFormats(v *tables.View, entity *policy.Entity) []idFormat {
	schemes, class, prefix := v.Service.Schemes, policy.Class{}, 0
	if entity != nil {
		// A class says itself whether its IDs are prefixed. Otherwise a registered prefix does.
		class = v.Service.ClassOf(entity)
		if class.Scheme != "" {
			schemes = []catalog.Scheme{class.Scheme}
		}
		if class.Prefixed || class.Scheme == catalog.TypeID || class.Scheme == "" || entity.Scheme.Scheme != "" {
			prefix = longestPrefix(v, entity)
		}
	}
	var formats []idFormat
	for _, scheme := range schemes {
		s := idFormat{scheme: scheme}
		if prefix > 0 {
			s.prefixed = prefix + len(v.Policy.Separator)
		} else if class.Prefixed || scheme == catalog.TypeID {
			s.prefixed = shortestPrefix(v) + len(v.Policy.Separator)
		}
		formats = append(formats, s)
	}
	return formats
}

func longestPrefix(v *tables.View, entity *policy.Entity) int {
	longest := 0
	for _, d := range v.Policy.Registry.Declarations {
		if d.Entity == entity && !d.Retired {
			longest = max(longest, len(d.Prefix))
		}
	}
	return longest
}

// shortestPrefix returns the length of the shortest run of letters that prefixes.pattern allows, or 1.
func shortestPrefix(v *tables.View) int {
	const letters = "abcdefgh"
	for n := 1; v.Service.Pattern != nil && n <= len(letters); n++ {
		if v.Service.Pattern.Regexp.MatchString(letters[:n]) {
			return n
		}
	}
	return 1
}
