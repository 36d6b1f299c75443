// Package fix applies the fixes that findings offer.
package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/finding"
)

// A Change is what some fixes make of one file.
type Change struct {
	Path     string
	Old, New []byte
	Applied  int // how many of the fixes it holds
}

// Line returns the number that a line of the old text has in the new one.
func (c Change) Line(old int) int {
	line := old
	for _, e := range udiff.Lines(string(c.Old), string(c.New)) {
		if bytes.Count(c.Old[:e.End], []byte("\n")) < old {
			line += strings.Count(e.New, "\n") - bytes.Count(c.Old[e.Start:e.End], []byte("\n"))
		}
	}
	return line
}

var errStale = errors.New("it has changed since it was checked; run idlint again")

// Plan works out the change to a file, without making it. A fix whose edits
// conflict with an earlier one's is left out; checking again offers it anew.
func Plan(path string, fixes []*finding.Fix) (Change, error) {
	old, err := source.ReadFile(source.Disk{}, path)
	if err != nil {
		return Change{}, err
	}
	edits, applied := merge(fixes)
	change, err := Edit(path, old, edits)
	change.Applied = applied
	return change, err
}

// Edit returns the change that edits, which are sorted and disjoint, make to a file. Go code is then formatted.
func Edit(path string, old []byte, edits []finding.Edit) (Change, error) {
	fixed, err := apply(old, edits)
	if err == nil && filepath.Ext(path) == ".go" {
		fixed, err = format.Source(fixed)
	}
	if err != nil {
		return Change{}, fmt.Errorf("cannot fix the file, which is left as it was: %w", err)
	}
	return Change{Path: path, Old: old, New: savedLike(old, fixed)}, nil
}

// merge returns, in order, the edits of all fixes that agree, with equal ones once.
func merge(fixes []*finding.Fix) (edits []finding.Edit, applied int) {
	position := func(a, b finding.Edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) }
	taken := map[finding.Edit]bool{}
	conflicts := func(e finding.Edit) bool {
		// The edits so far are sorted and disjoint, so one that overlaps e has a neighbour of e overlap too.
		i, _ := slices.BinarySearchFunc(edits, e, position)
		return !taken[e] && slices.ContainsFunc(edits[max(i-1, 0):min(i+1, len(edits))], func(o finding.Edit) bool {
			return e.Start < o.End && o.Start < e.End
		})
	}
	var stillNeeded []finding.Edit // the removal of imports that a skipped fix's code goes on using
	for _, fix := range fixes {
		if slices.ContainsFunc(fix.Edits, conflicts) {
			stillNeeded = append(stillNeeded, fix.Cleanup...)
			continue
		}
		applied++
		for _, e := range fix.Edits {
			if taken[e] {
				continue
			}
			// Insertions at one place keep the order in which they came.
			i, _ := slices.BinarySearchFunc(edits, e, func(o, e finding.Edit) int { return cmp.Or(position(o, e), -1) })
			edits, taken[e] = slices.Insert(edits, i, e), true
		}
	}
	return slices.DeleteFunc(edits, func(e finding.Edit) bool { return slices.Contains(stillNeeded, e) }), applied
}

func apply(old []byte, edits []finding.Edit) ([]byte, error) {
	var fixed []byte
	done := 0
	for _, e := range edits {
		if e.Start < done || e.End < e.Start || e.End > len(old) {
			return nil, errStale
		}
		fixed = append(append(fixed, old[done:e.Start]...), e.Text...)
		done = e.End
	}
	return append(fixed, old[done:]...), nil
}

// savedLike gives text the byte order mark and the prevailing line ends of model, both of which gofmt drops.
func savedLike(model, text []byte) []byte {
	mark, crlf, lf := []byte("\ufeff"), []byte("\r\n"), []byte("\n")
	if bytes.Count(model, crlf)*2 > bytes.Count(model, lf) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, crlf, lf), lf, crlf)
	}
	if bytes.HasPrefix(model, mark) && !bytes.HasPrefix(text, mark) {
		text = append(mark, text...)
	}
	return text
}
