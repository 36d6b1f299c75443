package gosql

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// A script is a text that is DDL, or the name of a file of it.
type script struct {
	layout.Step
	literal         token.Pos
	creates, alters []string      // tables
	builder         *ast.CallExpr // that stands in place of a text
}

// A scriptKey tells texts apart, which the walks meet many times.
type scriptKey struct {
	text        string
	first, last token.Pos
}

// An emitted script is one execution of it.
type emitted struct {
	script
	step    step
	initial bool // it is run by InitSchema
}

// emit notes that a string is executed, if it is DDL or names a file of it.
func (w *walker) emit(t text) {
	if s := w.scriptOf(t); s != nil {
		w.emitScript(s, t.step)
	}
}

func (w *walker) emitScript(s *script, in step) {
	e := emitted{step: in}
	if e.step.path == "" {
		e.step = w.step
	} else if e.step.version == nil {
		e.step.version = w.step.version
	}
	e.step.place = cmp.Or(w.step.place, e.step.place)
	if w.onlyNew && w.literals[s.literal] {
		return
	}
	e.script, w.literals[s.literal] = *s, !w.onlyNew
	// What another entry point drops is dropped only on demand, like a table in reset.sql.
	e.File, e.Version, e.Root = w.owner.file.Path+"#"+w.owner.name, e.step.version, w.symbol(w.root)
	if e.step.path == "" && !strings.ContainsAny(w.owner.name, "0123456789") || w.owner != w.root {
		e.Role = schema.Stray
	}
	if i := slices.IndexFunc(w.stack, inNumberedFile); i >= 0 {
		e.Role = schema.Migration
		if e.Version == nil {
			e.Version = w.stack[i].declaration.version
		}
	}
	if w.spend(emitWork) {
		w.out = append(w.out, e)
	}
}

// emitWork is what an emitted script counts for, which bounds the memory that they take.
const emitWork = 8

func inNumberedFile(fn function) bool { return fn.declaration != nil && fn.declaration.version != nil }

func (w *walker) scriptOf(t text) *script {
	if !runnable(t) {
		if name, ok := plain(t); ok && isScriptName(name) {
			return &script{Step: layout.Step{Include: name}, literal: t.pieces[0].node}
		}
		return nil
	}
	key := scriptKey{t.String(), t.pieces[0].node, t.pieces[len(t.pieces)-1].node}
	if _, known := w.scripts[key]; !known && w.spend(len(key.text)/64) {
		w.scripts[key] = w.newScript(w.format(t, leftVerb(), nil))
	}
	return w.scripts[key]
}

var beforeName = lazy.Regexp(`(?i)\s(exists|table)$`)

// newScript returns nil for a text that is no DDL.
func (w *walker) newScript(t text) *script {
	for i, p := range t.pieces {
		if p.open && i > 0 && beforeName().MatchString(t.pieces[i-1].text) {
			t.pieces[i].text = " " + p.text // the name comes in quotes
		}
	}
	s := &script{}
	s.Text = t.String()
	if !isDDL(s.Text) {
		return nil
	}
	s.creates, s.alters = tablesIn(creates(), s.Text), tablesIn(alters(), s.Text)
	offset := 0
	for _, p := range t.pieces {
		if p.text != "" {
			file := w.Scope.FileAt(p.node)
			declaration := syntax.DeclarationAt(file.Syntax, p.node)
			s.Spans = append(s.Spans, schema.Span{Offset: offset, File: file.Path, Declaration: declaration, Line: p.line, Column: p.column})
		}
		if p.ddl && s.literal == token.NoPos {
			s.literal = p.node
		}
		offset, s.Assembled = offset+len(p.text), s.Assembled || p.open
	}
	return s
}
