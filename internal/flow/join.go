package flow

import (
	"go/ast"
	"slices"
	"strings"
)

// joinSinks emits a sink if pieces, which are joined at a node, are a head and then something that may be a fresh ID.
func (t *tracer) joinSinks(at ast.Node, pieces []Value) {
	separator := t.policy.Separator
	if separator == "" {
		return
	}
	t.noteFileName(pieces)
	for i := 1; i < len(pieces) && i <= maxHeadPieces; i++ {
		fresh := pieces[i].hasFresh()
		if !fresh && len(pieces[i].Wholes(Input)) == 0 || isFileName(pieces[i+1:]) {
			continue
		}
		head := combine(at, pieces[:i]).filter(func(s Shape) bool {
			if len(s) == 0 || !fresh && s[len(s)-1].Kind != Text {
				return false
			}
			last := s[len(s)-1]
			return last.Kind == Input || last.Kind == Text && strings.HasSuffix(last.Text, separator)
		})
		if len(head) > 0 {
			d := Detail{Kind: joinSink, Flags: minting}
			t.emit(Sink{Detail: d, Value: head, Context: pieces[i].only(Fresh, Input), Node: at}, nil)
		}
		if fresh {
			return
		}
	}
}

// appendSink is joinSinks for a value that is added to the end of a variable.
func (t *tracer) appendSink(at ast.Node, variable ast.Expr, added Value) {
	if len(added.Wholes(Fresh)) > 0 {
		t.joinSinks(at, []Value{t.eval(variable), added})
	}
}

// maxHeadPieces is more than any prefix and its separator are made of.
const maxHeadPieces = 4

// isFileName reports whether what follows an ID makes the whole a file's name or a path.
func isFileName(tail []Value) bool {
	return slices.ContainsFunc(tail, func(v Value) bool {
		return slices.ContainsFunc(v.Parts(Text), func(p Part) bool { return strings.ContainsAny(p.Text, "./@") })
	})
}

// noteFileName records the heads of fresh IDs that were joined earlier and now become part of a file's name.
func (t *tracer) noteFileName(pieces []Value) {
	for i, piece := range pieces {
		if piece.hasFresh() && isFileName(pieces[i+1:]) {
			for _, head := range piece.Parts(Text) {
				t.inFileNames[head.node] = true
			}
		}
	}
}
