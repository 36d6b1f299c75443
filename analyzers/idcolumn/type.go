package idcolumn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/suite/rule"
)

var typeRule = columnRule{rule.Rule{Name: "idcolumn/type", Needs: needsSchemes}, judgeType}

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
}

func (s idFormat) width() int { return s.prefixed + textWidths[s.scheme] }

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

func judgeType(v *view, c column) *fault {
	owner, isID := v.idOwner(c)
	if !isID {
		return nil
	}
	formats, capacity := v.formats(owner.entity), v.schema.Capacity(c.Column)
	if len(formats) == 0 || slices.ContainsFunc(formats, func(s idFormat) bool { return s.fits(capacity) }) {
		return nil
	}
	var kinds []string
	for _, s := range formats {
		kinds = append(kinds, s.String())
	}
	ids := strings.Join(kinds, " or ") + " IDs"
	if owner.entity != nil {
		ids = owner.entity.Name + "'s " + ids
	}
	return &fault{c.TypedAt, fmt.Sprintf("is %s, which cannot hold %s; use %s", c.Type.Name, ids, advice(formats))}
}

// advice names a type that holds the IDs.
func advice(formats []idFormat) string {
	switch s := formats[0]; {
	case len(formats) > 1, s.scheme == catalog.Compound, s.scheme == catalog.NanoID, s.scheme == catalog.CUID:
		return "text, or a varchar that is wide enough"
	case s == idFormat{scheme: catalog.Snowflake}:
		return "bigint"
	case s == idFormat{scheme: catalog.UUID}:
		return "uuid, or text of 36 characters"
	default:
		return fmt.Sprintf("text of at least %d characters", s.width())
	}
}

// formats returns the forms that the IDs of an entity, which may be nil, can take. It returns none if any can.
func (v *view) formats(entity *policy.Entity) []idFormat {
	schemes, class, prefix := v.service.Schemes, policy.Class{}, 0
	if entity != nil {
		// A class says itself whether its IDs are prefixed. Otherwise a registered prefix does.
		class = v.service.ClassOf(entity)
		if class.Scheme != "" {
			schemes = []catalog.Scheme{class.Scheme}
		}
		if class.Prefixed || class.Scheme == catalog.TypeID || class.Scheme == "" || entity.Scheme.Scheme != "" {
			prefix = v.longestPrefix(entity)
		}
	}
	var formats []idFormat
	for _, scheme := range schemes {
		s := idFormat{scheme: scheme}
		if prefix > 0 {
			s.prefixed = prefix + len(v.policy.Separator)
		} else if class.Prefixed || scheme == catalog.TypeID {
			s.prefixed = v.shortestPrefix() + len(v.policy.Separator)
		}
		formats = append(formats, s)
	}
	return formats
}

func (v *view) longestPrefix(entity *policy.Entity) int {
	longest := 0
	for _, d := range v.policy.Registry.Declarations {
		if d.Entity == entity && !d.Retired {
			longest = max(longest, len(d.Prefix))
		}
	}
	return longest
}

// shortestPrefix returns the length of the shortest run of letters that prefixes.pattern allows, or 1.
func (v *view) shortestPrefix() int {
	const letters = "abcdefgh"
	for n := 1; v.service.Pattern != nil && n <= len(letters); n++ {
		if v.service.Pattern.Regexp.MatchString(letters[:n]) {
			return n
		}
	}
	return 1
}
