package ignore

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// InGo returns the directives of a Go file, with their positions and the lines that they cover.
// The caller fills in File and Declaration.
func InGo(file *ast.File, position func(token.Pos) token.Position) []Directive {
	var directives []Directive
	var code *layout
	for _, group := range file.Comments {
		firstNolint := slices.IndexFunc(group.List, func(c *ast.Comment) bool { return nolintText(c.Text) != "" })
		for i, comment := range group.List {
			d, ok := parseGoComment(comment.Text)
			if !ok {
				continue
			}
			if code == nil {
				code = newLayout(file, position)
			}
			start := position(comment.Pos())
			firstLine, _, _ := strings.Cut(comment.Text, "\n")
			d.Line, d.Column, d.EndColumn = start.Line, start.Column, start.Column+len(firstLine)
			switch {
			case d.Nolint:
				d.From, d.To = code.nolintReach(group, i == firstNolint)
				d.FileWide = d.From < code.line(file.Package) && d.To >= code.line(file.End())
			case !d.FileWide:
				d.From, d.To = d.Line, code.reach(comment)
			}
			directives = append(directives, d)
		}
	}
	return directives
}

func parseGoComment(text string) (Directive, bool) {
	if d, ok := parseNolint(text); ok {
		return d, true
	}
	body := strings.TrimSpace(strings.TrimSuffix(text[2:], "*/"))
	if len(body) < len("idlint:") || !strings.EqualFold(body[:len("idlint:")], "idlint:") {
		return Directive{}, false
	}
	return Parse(body)
}

var nolintStart = lazy.Regexp(`^nolint( |:|$)`)

// nolintText returns a comment from the word nolint on, or "" if it is no nolint for any linter.
func nolintText(comment string) string {
	if text := strings.TrimLeft(comment, "/ "); strings.HasPrefix(text, "nolint") && nolintStart().MatchString(text) {
		return text
	}
	return ""
}

// parseNolint reads a comment as golangci-lint does, and reports whether it applies to idlint.
func parseNolint(text string) (Directive, bool) {
	text = nolintText(text)
	if text == "" {
		return Directive{}, false
	}
	text, reason, _ := strings.Cut(text, "//")
	list, hasList := strings.CutPrefix(text, "nolint:")
	applies := !hasList || strings.HasPrefix(list, "all") || slices.ContainsFunc(strings.Split(list, ","), func(name string) bool {
		name = strings.ToLower(strings.TrimSpace(name))
		return name == "idlint" || name == "all"
	})
	return Directive{Nolint: true, Reason: strings.TrimSpace(reason)}, applies
}

// A layout indexes where a file's nodes start and end, so that each directive costs a binary search.
type layout struct {
	file     *ast.File
	position func(token.Pos) token.Position
	nodes    []ast.Node  // by start, the outermost first
	ends     []token.Pos // of each node's last byte, sorted
}

func newLayout(file *ast.File, position func(token.Pos) token.Position) *layout {
	l := &layout{file: file, position: position}
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			l.nodes = append(l.nodes, node)
			l.ends = append(l.ends, node.End()-1)
		}
	}
	slices.SortStableFunc(l.nodes, func(a, b ast.Node) int { return int(a.Pos() - b.Pos()) })
	slices.Sort(l.ends)
	return l
}

func (l *layout) line(pos token.Pos) int { return l.position(pos).Line }

// firstFrom returns the index of the outermost node among the first that start at or after pos.
func (l *layout) firstFrom(pos token.Pos) int {
	return sort.Search(len(l.nodes), func(i int) bool { return l.nodes[i].Pos() >= pos })
}

// reach returns the last line that an idlint:ignore comment covers.
func (l *layout) reach(comment *ast.Comment) int {
	line := l.line(comment.Pos())
	next := l.firstFrom(comment.Pos())
	nextEnd, _ := slices.BinarySearch(l.ends, comment.Pos())
	afterCode := next > 0 && l.line(l.nodes[next-1].Pos()) == line || nextEnd > 0 && l.line(l.ends[nextEnd-1]) == line
	if afterCode || next == len(l.nodes) {
		return line
	}
	node := l.nodes[next]
	if node == l.file || l.ends[nextEnd] < node.Pos() { // a block closes first
		return line
	}
	return l.line(node.End())
}

// nolintReach follows golangci-lint: a nolint covers its comment group. The first in a group,
// whichever linter it names, also covers a node that starts right below in the same column.
func (l *layout) nolintReach(group *ast.CommentGroup, first bool) (from, to int) {
	start, last := l.position(group.Pos()), l.line(group.End())
	if !first {
		return start.Line, last
	}
	for _, node := range l.nodes[l.firstFrom(group.End()):] {
		at := l.position(node.Pos())
		if at.Line > last+1 {
			break
		}
		if at.Line == last+1 && at.Column == start.Column {
			return start.Line, l.line(node.End())
		}
	}
	return start.Line, last
}
