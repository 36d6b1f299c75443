package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/yamledit"
	"github.com/idlint/idlint/internal/host/lsp/text"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
)

const unregisteredRule = "prefixregistry/unregistered"

// register offers to declare the prefix of a finding where most others are, and in their style.
// If the code does not show its entity, that is named after the prefix.
func (c *check) register(path string, m mark) *offer {
	pol, prefix := c.policy, m.finding.Subject
	if m.finding.Rule != unregisteredRule || len(pol.Registry.Declared(prefix)) > 0 {
		return nil
	}
	entity := prefix
	for _, p := range c.prefixesAt(path, m.span) {
		if p.Prefix == prefix {
			entity = cmp.Or(p.Entity, entity)
		}
	}
	entity = names.Of(entity).Pascal()
	if known := pol.Registry.Entity(entity); known != nil {
		entity = known.Name
	}
	for _, model := range models(pol) {
		file, shown := model.Pos.File, c.view.file(model.Pos.File).shown
		var edited *text.Text
		switch strings.ToLower(filepath.Ext(file)) {
		case ".go":
			edited = withConstant(shown, model, prefix, entity)
		case ".yml", ".yaml":
			edited = withEntity(shown, prefix, entity)
		default:
			edited = withRow(shown, model, prefix, entity)
		}
		if edited != nil && c.registers(file, edited, prefix) {
			title := fmt.Sprintf("Register the prefix %q for %s in %s", prefix, entity, source.Relative(pol.Root, file))
			return &offer{title: display.Line(title), path: file, text: edited}
		}
	}
	return nil
}

// models returns the last live declaration of each file that can be edited, starting with the file that has most.
// The policy itself is among them even if it has none.
func models(pol *policy.Policy) []policy.Declaration {
	last, counts := map[string]policy.Declaration{pol.File: {Pos: source.Position{File: pol.File}}}, map[string]int{}
	for _, d := range pol.Registry.Declarations {
		file := d.Pos.File
		if !d.Retired && !d.Alias && !source.InModuleCache(filepath.ToSlash(file)) && !source.Vendored(pol.Files, pol.Root, source.Relative(pol.Root, file)) {
			last[file] = d
			counts[file]++
		}
	}
	return slices.SortedFunc(maps.Values(last), func(a, b policy.Declaration) int {
		return cmp.Or(counts[b.Pos.File]-counts[a.Pos.File], strings.Compare(a.Pos.File, b.Pos.File))
	})
}

// registers reports whether, with a file's new text, the registry has all that it had and a prefix more.
func (c *check) registers(file string, edited *text.Text, prefix string) bool {
	files := maps.Clone(c.view.overlay)
	files[file] = []byte(edited.String())
	pol, err := policy.Load(source.NewOverlay(files), c.policy.Root, c.policy.File)
	return err == nil && len(pol.Registry.Declared(prefix)) > 0 && len(pol.Registry.Declarations) > len(c.policy.Registry.Declarations)
}

func withEntity(t *text.Text, prefix, entity string) *text.Text {
	content, err := yamledit.Set([]byte(t.String()), []string{"entities", entity, "prefix"}, prefix)
	if err != nil {
		return nil
	}
	return text.New(string(content))
}

// withRow adds a row to a table in Markdown. Its other cells are left empty.
//
//	| `ord_` | Order | since 2021 |
func withRow(t *text.Text, model policy.Declaration, prefix, entity string) *text.Text {
	line := t.Line(model.Pos.Line)
	cells := strings.Split(t.Cut(line), "|")
	prefixAt := strings.Count(t.Cut(text.Span{Start: line.Start, End: t.At(model.Pos.Line, model.Pos.Column)}), "|")
	named := false
	for i, cell := range cells {
		switch {
		case i == prefixAt && !strings.ContainsAny(cell, ",[<~"):
			cells[i] = strings.Replace(cell, model.Prefix, prefix, 1)
		case i == prefixAt:
			cells[i] = " " + prefix + " "
		case !named && strings.Contains(cell, model.Entity.Name):
			cells[i], named = " "+entity+" ", true
		case i > 0 && i < len(cells)-1 || names.Key(cell) != "":
			cells[i] = " "
		}
	}
	return t.Replace(text.Span{Start: line.End, End: line.End}, t.LineEnd()+strings.Join(cells, "|"))
}

// constantLine matches what comes before a constant's string, the string's content, and the end of a conversion.
var constantLine = lazy.Regexp("^([^=]*=[^\"`]*)[\"`]([^\"`]*)[\"`](\\)?)")

// withConstant adds a constant to a Go file.
//
//	PrefixOrder Prefix = "ord"
//	UUID_PREFIX_LINE_ITEM = "li_"
func withConstant(t *text.Text, model policy.Declaration, prefix, entity string) *text.Text {
	line := t.Line(model.Pos.Line)
	parts := constantLine().FindStringSubmatch(t.Cut(line))
	at := strings.LastIndex(strings.ToLower(model.Const), strings.ToLower(model.Entity.Name))
	if parts == nil || at < 0 {
		return nil
	}
	spelling := names.Of(entity).Pascal()
	if model.Const == strings.ToUpper(model.Const) {
		spelling = strings.ToUpper(strings.Join(names.Of(entity), "_"))
	}
	name := model.Const[:at] + spelling + model.Const[at+len(model.Entity.Name):]
	if regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`).MatchString(t.String()) {
		return nil
	}
	added := strings.Replace(parts[1], model.Const, name, 1) + strconv.Quote(prefix+strings.TrimPrefix(parts[2], model.Prefix)) + parts[3]
	change, err := fix.Edit(model.Pos.File, []byte(t.String()), []finding.Edit{{Start: line.End, End: line.End, Text: t.LineEnd() + added}})
	if err != nil {
		return nil
	}
	return text.New(string(change.New))
}
