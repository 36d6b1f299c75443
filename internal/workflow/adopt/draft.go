package adopt

import (
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/yamledit"
)

// A draft is a policy in the making.
type draft struct {
	Options
	shared   *policy.Policy // that of Extends alone, if it is given
	services []service
	aside    []string // globs for what is not deployed

	generators     []string // relative directories
	listGenerators bool     // false only if there is none, or a shared policy finds them by their names

	schemes      []string
	whyNoSchemes string // if set, schemes is only suggested

	sources  []registrySource
	entities []entity

	ratchets map[string]map[string]bool // by service, the rules that start at ratchet
}

// A text collects the paragraphs of a policy.
type text struct{ display.Text }

// paragraph starts one with a comment.
func (t *text) paragraph(format string, args ...any) {
	t.Linef("")
	t.Linef("# "+format, args...)
}

func (d draft) render() []byte {
	var t text
	t.Linef("# This repository's identifier standard, which idlint enforces.")
	t.Linef("# `idlint rules` lists the rules, and `idlint explain RULE` gives the reason for one.")
	if d.Extends != "" {
		t.Linef("# The keys below are what this repository adds to the shared policy.")
		t.Linef("extends: %s", yamledit.Quote(d.Extends))
	}
	switch len(d.Presets) {
	case 0:
		if d.Extends == "" {
			t.Linef("preset: %s", policy.DefaultPreset)
		}
	case 1:
		t.Linef("preset: %s", yamledit.Quote(d.Presets[0]))
	default:
		t.Linef("preset: %s", list(d.Presets))
	}
	d.renderGenerators(&t)
	d.renderSchemes(&t)
	d.renderRegistry(&t)
	d.renderLevels(&t)
	d.renderExclude(&t)
	if len(d.Tags) > 0 {
		t.Linef("")
		t.Linef("build-tags: %s", list(d.Tags))
	}
	return []byte(t.String())
}

func (d draft) renderExclude(t *text) {
	if len(d.Exclude)+len(d.aside) == 0 {
		return
	}
	given := d.Exclude
	if given == nil && d.shared != nil { // the list replaces the shared one
		given = d.shared.Exclude
	}
	t.paragraph("Not checked.")
	t.Linef("exclude:")
	for _, glob := range given {
		t.Linef("  - %s", yamledit.Quote(glob))
	}
	if len(d.aside) > 0 {
		t.Linef("  # Examples, documents, mocks and helpers for tests. Delete the line of any that is deployed.")
	}
	for _, glob := range d.aside {
		t.Linef("  - %s", yamledit.Quote(glob))
	}
}

func (d draft) renderGenerators(t *text) {
	if d.listGenerators {
		t.paragraph("The only packages that may call an ID library; all other code asks them.")
		t.Linef("generator:")
		t.Linef("  packages: %s", list(d.generators))
	}
	if d.listGenerators || d.Extends != "" {
		return
	}
	t.paragraph("Only a package with one of these names may call an ID library: %s.", strings.Join(policy.DefaultGeneratorNames, ", "))
	t.Linef("# To choose another:")
	t.Linef("# generator:")
	t.Linef("#   packages: [internal/keygen]")
}

func (d draft) renderSchemes(t *text) {
	switch {
	case len(d.schemes) == 0:
	case d.whyNoSchemes != "":
		t.paragraph("The kinds of ID in use. They are not enforced, since %s.", d.whyNoSchemes)
		t.Linef("# schemes: %s", list(d.schemes))
	default:
		t.paragraph("The kinds of ID in use, in code or in ID columns. Any other fails.")
		t.Linef("schemes: %s", list(d.schemes))
	}
}

func (d draft) renderRegistry(t *text) {
	if len(d.sources) > 0 {
		t.paragraph("A prefix must be declared here, and for one entity only.")
		t.Linef("prefixes:")
		t.Linef("  registry:")
	}
	for _, s := range d.sources {
		switch {
		case s.typ != "":
			t.Linef("    - {file: %s, type: %s}", yamledit.Quote(s.file), yamledit.Quote(s.typ))
		case s.match != "":
			t.Linef("    - {file: %s, match: %s}", yamledit.Quote(s.file), yamledit.Quote(s.match))
		default:
			t.Linef("    - %s", yamledit.Quote(s.file))
		}
	}
	if len(d.entities) > 0 {
		t.paragraph("The prefixes in use, with the entity that the code mints each for. A new prefix needs an entry.")
		t.Linef("entities:")
	}
	for _, e := range d.entities {
		t.Linef("  %s: {prefix: %s}", yamledit.Quote(e.name), yamledit.Quote(e.prefix))
	}
}

func (d draft) renderLevels(t *text) {
	own, shared := d.ownServices(), d.sharedServices()
	if len(d.ratchets) > 0 {
		t.paragraph("At ratchet, the findings in .idlint-baseline.tsv pass and new ones fail.")
		t.Linef("# When a rule has none left, `idlint ratchet promote` makes it an error.")
		if d.Extends == "" {
			t.Linef("# A rule that is no part of your standard can be set to off.")
		}
	} else if len(own) > 0 {
		t.paragraph("Each service can have levels of its own: off, warn, ratchet or error.")
	}
	if len(own)+len(shared) == 0 {
		d.renderRules(t, "", ".")
		return
	}
	if len(own)+len(d.ratchets) > 0 {
		t.Linef("services:")
	}
	for _, s := range own {
		t.Linef("  %s:", yamledit.Quote(s.name))
		t.Linef("    path: %s", yamledit.Quote(s.path))
		d.renderRules(t, "    ", s.name)
	}
	for _, name := range shared {
		if name != "." && d.ratchets[name] != nil {
			t.Linef("  %s:", yamledit.Quote(name))
			d.renderRules(t, "    ", name)
		}
	}
	if d.ratchets["."] != nil {
		t.Linef("  .: # all other code")
		d.renderRules(t, "    ", ".")
	}
}

func (d draft) renderRules(t *text, indent, service string) {
	if d.ratchets[service] != nil {
		t.Linef("%srules:", indent)
	}
	for _, name := range policy.RuleNames() {
		if d.ratchets[service][name] {
			t.Linef("%s  %s: ratchet", indent, name)
		}
	}
}

func list(items []string) string {
	return "[" + strings.Join(lists.Map(items, yamledit.Quote), ", ") + "]"
}
