package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/text"
	"github.com/idlint/idlint/internal/result/record"
)

// A prefix is one that a file uses or declares.
type prefix struct {
	record.PrefixUse // of a declaration, only Prefix is set
	span             text.Span
}

// prefixesAt returns those that meet a span of a file.
func (c *check) prefixesAt(path string, at text.Span) (found []prefix) {
	if c.policy == nil {
		return nil
	}
	add := func(use record.PrefixUse, span text.Span, intact bool) {
		if intact && span.Meets(at) && !slices.ContainsFunc(found, func(p prefix) bool { return p.Prefix == use.Prefix }) {
			found = append(found, prefix{use, span})
		}
	}
	file := c.view.file(path)
	rel, _ := c.policy.Rel(path)
	for _, pkg := range c.run.Packages {
		for _, use := range pkg.Prefixes {
			if use.File == rel {
				span, intact := file.span(use.Site)
				add(use, span, intact)
			}
		}
	}
	for _, d := range c.policy.Registry.Declarations {
		if d.Pos.File == path {
			span, intact := file.word(d.Pos)
			add(record.PrefixUse{Prefix: d.Prefix}, span, intact)
		}
	}
	return found
}

// marksAt returns the findings that meet a span of a file.
func (c *check) marksAt(path string, at text.Span) []mark {
	return slices.DeleteFunc(slices.Clone(c.marks[path]), func(m mark) bool { return m.finding == nil || !m.span.Meets(at) })
}

// character returns the empty span at a position of an open document.
func (a *Analysis) character(path string, pos protocol.Position) text.Span {
	return a.state.documents[path].Text.Span(protocol.Range{Start: pos, End: pos})
}

// Hover returns the entity of each prefix at a position of an open document, and the page of each finding's rule; or nil.
func (a *Analysis) Hover(path string, pos protocol.Position) *protocol.Hover {
	var sections []string
	var span text.Span
	add := func(section string, at text.Span) {
		if sections == nil {
			span = at
		}
		if !slices.Contains(sections, section) {
			sections = append(sections, section)
		}
	}
	at := a.character(path, pos)
	for _, c := range a.checks {
		for _, p := range c.prefixesAt(path, at) {
			add(describe(c.policy, p), p.span)
		}
		for _, m := range c.marksAt(path, at) {
			for _, r := range analyzers.Rules() {
				if r.Name == m.finding.Rule {
					add("# "+r.Name+"\n\n"+r.Doc, m.span)
				}
			}
		}
	}
	if sections == nil {
		return nil
	}
	return &protocol.Hover{
		Contents: protocol.MarkupContent{Kind: "markdown", Value: strings.Join(sections, "\n---\n\n")},
		Range:    a.state.documents[path].Text.Range(span),
	}
}

func describe(pol *policy.Policy, p prefix) string {
	var b strings.Builder
	name := display.Markdown(p.Prefix)
	for _, d := range pol.Registry.Declared(p.Prefix) {
		kind := "prefix"
		if d.Retired {
			kind = "retired prefix"
		}
		d.Pos.Column = 0
		fmt.Fprintf(&b, "**%s** is the %s of **%s**, by %s.\n\n", name, kind, display.Markdown(d.Entity.Name), display.Markdown(d.Pos.From(pol.Root)))
	}
	switch {
	case b.Len() > 0:
		return strings.TrimSuffix(b.String(), "\n")
	case p.Entity != "":
		return fmt.Sprintf("**%s** is used as the prefix of **%s**, and is not registered.\n", name, display.Markdown(p.Entity))
	}
	return fmt.Sprintf("The prefix **%s** is not registered.\n", name)
}

// Definition returns where the registry declares the prefixes at a position of an open document.
func (a *Analysis) Definition(path string, pos protocol.Position) (places []protocol.Location) {
	for _, c := range a.checks {
		for _, p := range c.prefixesAt(path, a.character(path, pos)) {
			for _, d := range c.policy.Registry.Declared(p.Prefix) {
				if place := a.location(c, d.Pos); !slices.Contains(places, place) {
					places = append(places, place)
				}
			}
		}
	}
	return places
}
