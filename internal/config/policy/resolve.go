package policy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/know/catalog"
)

var buildTag = lazy.Regexp(`^[\pL\pN_.]+$`)

// resolve turns the merged document into the policy.
func (l *loader) resolve() {
	doc, p := &l.doc, l.p
	p.Separator = "_"
	if doc.Prefixes.Separator.given() {
		p.Separator = doc.Prefixes.Separator.value
	}
	p.Generated = doc.Generated
	p.Exclude = l.fileGlobs(doc.Exclude)
	p.PublicIDs = values(doc.PublicIDs)
	p.BuildTags = lists.Map(doc.BuildTags, func(tag text) string {
		if !buildTag().MatchString(tag.value) {
			l.addf(tag.pos, "%q is no build tag; list each tag on its own, in letters, digits, _ and .", tag.value)
		}
		return tag.value
	})
	for _, m := range doc.Minters {
		minter := Minter{Scheme: catalog.Scheme(m.Scheme.value), PrefixArg: catalog.None}
		if m.PrefixArg != nil {
			minter.PrefixArg = catalog.Operand(*m.PrefixArg)
		}
		minter.Func = l.symbol(m.Func, minter.PrefixArg)
		p.Minters = append(p.Minters, minter)
	}
	p.Waivers = lists.Map(doc.Waivers, func(w waiverKeys) Waiver { return Waiver{w.Change.value, w.Reason.value} })
	p.RequestIDs = l.requestIDs(doc.RequestIDs)
	p.Routes = l.routes(doc.Routes)
	l.resolveServices()
	l.resolveRegistry()
}

func (l *loader) requestIDs(keys requestIDKeys) RequestIDs {
	headers := append(lists.Map(keys.Headers, func(t text) string { return strings.ToLower(strings.TrimSpace(t.value)) }), catalog.RequestIDHeaders...)
	slices.Sort(headers)
	return RequestIDs{
		Headers:  slices.Compact(headers),
		Types:    lists.Map(keys.Types, l.object),
		Funcs:    lists.Map(keys.Funcs, l.object),
		ByName:   cmp.Or(Trust(keys.ByName.value), TrustSplits),
		Packages: l.packageList(keys.Packages),
	}
}

func (l *loader) routes(keys routeKeys) Routes {
	routes := Routes{InternalPackages: l.packageList(keys.InternalPackages), Specs: l.fileGlobs(keys.Specs), SpecsAt: positions(keys.Specs)}
	routes.Internal = lists.Map(keys.Internal, func(glob text) string {
		if !strings.HasPrefix(glob.value, "/") && !strings.HasPrefix(glob.value, "**") {
			l.addf(glob.pos, "%q can match no path; begin it with /, without a method or host", glob.value)
		}
		return l.glob(glob)
	})
	for _, f := range keys.Funcs {
		routes.Funcs = append(routes.Funcs, RouteFunc{l.symbol(f.Func, catalog.Operand(f.PathArg)), catalog.Operand(f.PathArg)})
	}
	return routes
}

// pattern returns the policy's own pattern or, if it gives none, that of a preset.
func (l *loader) pattern(ofPreset string) *Pattern {
	source := cmp.Or(l.doc.Prefixes.Pattern, text{value: ofPreset})
	if source.value == "" {
		return nil
	}
	if l.p.Pattern != nil && l.p.Pattern.Text == source.value {
		return l.p.Pattern
	}
	if len(source.value) > maxPatternBytes {
		l.addf(source.pos, "the pattern is longer than %d bytes; list the prefixes in a registry instead", maxPatternBytes)
		return nil
	}
	// Alone first: wrapped, an unbalanced "a)(b" would compile.
	_, err := regexp.Compile(source.value)
	var whole *regexp.Regexp
	if err == nil {
		whole, err = regexp.Compile(`^(?:` + source.value + `)$`)
	}
	if err != nil {
		l.addf(source.pos, "the pattern is not valid: %v; write it in the syntax of Go's regexp package", err)
	}
	return &Pattern{source.value, whole}
}

func parseClass(name string) Class {
	scheme, isPrefixed := strings.CutPrefix(name, prefixed)
	return Class{catalog.Scheme(scheme), isPrefixed}
}

// String gives the class as a policy writes it.
func (c Class) String() string {
	if c.Prefixed {
		return prefixed + string(c.Scheme)
	}
	return string(c.Scheme)
}
