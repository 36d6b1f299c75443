package names

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	leadingVerbs = vocabulary("new must generate gen make mint next get create insert update upsert add")
	fillers      = vocabulary("params param row model record request req input output response resp result reply dto entity " +
		"args options opts data payload info doc document db api view base mixin common")
	// A role says what an entity is to another, not which entity it is.
	roles = vocabulary("owner parent child author creator actor sender recipient receiver assignee reviewer approver admin " +
		"source target src dst dest from to by origin root previous prev old current last first default other self my " +
		"buyer seller payer payee inviter invitee requester editor viewer uploader caller issuer signer follower " +
		"temp tmp random unique generated fresh raw short long primary internal local resource object item reference ref")
)

// Entities returns what a type's or ID destination's name may call its entity, the fullest reading first:
// CreateUsageRecordParams gives itself, UsageRecord and Usage. The last has no filler
// left, and is empty if the name is all filler.
func (n Name) Entities() []string {
	if n.IsID() {
		n = n[:len(n)-1]
	}
	readings := []string{n.Pascal()}
	for len(n) > 0 {
		switch {
		case len(readings) == 1 && len(n) > 2 && n[:1].Has("create", "insert", "update", "upsert") && fillers.has(n.last()):
			n = n[1 : len(n)-1] // CreatePaymentRequest asks for a Payment
		case leadingVerbs.has(n[0]):
			n = n[1:]
		case fillers.has(n.last()):
			n = n[:len(n)-1]
		case n[0] == "db" || n[0] == "api":
			n = n[1:]
		default:
			return readings
		}
		readings = append(readings, n.Pascal())
	}
	return readings
}

// Pascal returns the name as Go exports it: each word with a capital.
func (n Name) Pascal() (name string) {
	for _, word := range n {
		name += Capital(word)
	}
	return name
}

// Capital returns a word with its first letter in upper case.
func Capital(word string) string {
	_, size := utf8.DecodeRuneInString(word)
	return strings.ToUpper(word[:size]) + word[size:]
}

// IsRole reports whether an entity's name is really a role, such as Owner or Parent.
func IsRole(entity string) bool { return roles.has(Of(entity).last()) }

// IsVague reports whether an entity's name leaves it to its package to say what it is.
func IsVague(entity string) bool { return entity == "Event" || entity == "Entry" || entity == "Item" }

var layers = vocabulary("main api app core common shared internal pkg types model models entity entities domain dto schema " +
	"db store storage repo repository handler handlers service services server http rest grpc rpc web v1 v2 v3")

// IsLayer reports whether a package's name is that of a layer of the program, and so stands in for no entity.
func IsLayer(pkg string) bool { return layers.has(pkg) }

// Related reports whether two names share a word. A word that begins another counts.
func Related(a, b string) bool {
	others := Of(b)
	return Key(a) == Key(b) || slices.ContainsFunc(Of(a), func(word string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return begins(word, other) })
	})
}

// begins reports whether one word starts the other, or is its plural. A single letter starts nothing.
func begins(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || len(a) > 1 && strings.HasPrefix(b, a) || IsPluralOf(b, a)
}

// Abbreviates reports whether one name shortens the other word for word, as OrgMem does OrganizationMember.
func Abbreviates(a, b string) bool {
	return Key(a) == Key(b) || slices.EqualFunc(Of(a), Of(b), begins)
}

// AnyRelated reports whether a name of one list is [Related] to one of the other.
func AnyRelated(one, other []string) bool {
	return slices.ContainsFunc(one, func(a string) bool {
		return slices.ContainsFunc(other, func(b string) bool { return Related(a, b) })
	})
}

// A Claimant is an entity that some code or registry gives a prefix to.
type Claimant struct {
	Entity      string
	Aliases     []string // other names of it
	Declared    bool     // by a registry
	Constructor bool     // Entity is the X of a function New<X>ID
}

// Collide reports whether two claimants of one prefix are different entities.
// Registries name entities exactly, constructors word for word, and other code only roughly.
func Collide(a, b Claimant) bool {
	switch {
	case a.Declared && b.Declared:
		return Key(a.Entity) != Key(b.Entity)
	case a.Constructor && b.Constructor:
		return !Abbreviates(a.Entity, b.Entity)
	}
	return !AnyRelated(append([]string{a.Entity}, a.Aliases...), append([]string{b.Entity}, b.Aliases...))
}

var placeholders = vocabulary("unknown invalid unspecified undefined none")

// IsPlaceholder reports whether text stands for an enumeration's zero value, which a table of names has beside the real ones.
func IsPlaceholder(text string) bool { return placeholders.has(strings.ToLower(text)) }
