package inventory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
)

type section struct {
	title string
	table display.Table
}

// Tables returns the inventory as a document.
func (inv *Inventory) Tables(style display.Style) string {
	var parts []string
	for _, s := range inv.sections() {
		parts = append(parts, style.Heading+s.title+"\n\n"+style.Table(s.table))
	}
	if len(inv.Errors) > 0 {
		parts = append(parts, style.Line("Incomplete: "+display.Count(len(inv.Errors), "problem")+" kept idlint from seeing everything.")+"\n")
	}
	return strings.Join(parts, "\n")
}

// sections returns the tables that have rows.
func (inv *Inventory) sections() []section {
	services := display.Table{{"Service", "Schemes", "By generator", "Inline", "Prefixes", "ID columns"}}
	minters := display.Table{{"Service", "Function", "Scheme", "How", "Where"}}
	columns := display.Table{{"Service", "Type", "Columns", "Where"}}
	seen := display.Table{append(slices.Clip(SeenHeadings), "Rules are idle for")}
	for _, m := range inv.members() {
		seen = append(seen, slices.Concat([]string{m.Label}, m.Seen(), []string{cmp.Or(m.Missing(), "-")}))
		distinct := len(Tally(m.Prefixes, func(use PrefixUse) string { return use.Prefix }))
		services = append(services, []string{m.Label, m.Schemes().String(), strconv.Itoa(m.MintCount(ByGenerator)), strconv.Itoa(m.MintCount(Inline)), strconv.Itoa(distinct), strconv.Itoa(len(m.Columns))})
		for _, minter := range m.Minters() {
			minters = append(minters, []string{m.Label, minter.ShortFunc(), minter.Scheme, string(minter.Kind), display.AndMore(minter.String(), minter.Count-1)})
		}
		for _, share := range m.ColumnTypes() {
			c := m.Columns[slices.IndexFunc(m.Columns, func(c Column) bool { return c.Type == share.Name })]
			columns = append(columns, []string{m.Label, share.Name, display.AndMore(c.Table+"."+c.Column, share.Count-1), c.String()})
		}
	}
	prefixes := display.Table{{"Prefix", "Entity", "Status", "Used by", "Where"}}
	for _, p := range inv.Prefixes() {
		prefixes = append(prefixes, []string{p.Value, cmp.Or(strings.Join(p.Entities(), ", "), "-"), string(p.Status), p.Users.String(), p.First})
	}
	all := []section{{"Services", services}, {"Minting", minters}, {"Prefixes", prefixes}, {"ID columns", columns}, {"What was seen", seen}}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.table) == 1 })
}
