package publicid

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"golang.org/x/net/html"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
)

// An exposure is an action of a template that prints a record ID where users see it.
type exposure struct {
	offset, length int // of the field in the template's text
	field          string
	attribute      string // empty for visible text
	relative       bool   // the URL has no path of its own, and so stays in the page's part of the site: {{$.Link}}/{{.ID}}
	direct         bool   // the action prints the field itself, not what some function makes of it
}

func (e exposure) subject() string {
	if e.attribute == "" {
		return e.field
	}
	return e.attribute + " " + e.field
}

func (e exposure) message() string {
	if e.attribute == "" {
		return fmt.Sprintf("%s shows a record ID as text; show a name, a number or another public key", e.field)
	}
	return fmt.Sprintf("%s puts a record ID into %s; link by a slug or another public key", e.field, e.attribute)
}

// findExposures lays out a template's every branch as one HTML text, with a mark
// for each action that prints a record ID, and lets an HTML tokenizer say where the marks are.
func findExposures(pol *policy.Policy, text string, d dialect) ([]exposure, error) {
	if isTooDeep(strings.NewReplacer(d.Left, standard.Left, d.Right, standard.Right).Replace(text)) {
		return nil, errors.New("nested too deeply")
	}
	tree := parse.New("")
	tree.Mode = parse.SkipFuncCheck
	trees := map[string]*parse.Tree{}
	if _, err := tree.Parse(text, d.Left, d.Right, trees); err != nil {
		return nil, err
	}
	var found []exposure
	for _, tree := range trees {
		page := page{policy: pol, text: text, xml: d.XML}
		page.layOut(tree.Root)
		if len(page.marks) > 0 {
			found = append(found, page.exposures()...)
		}
	}
	slices.SortFunc(found, func(a, b exposure) int { return a.offset - b.offset })
	return found, nil
}

type page struct {
	policy *policy.Policy
	text   string
	xml    bool
	html   strings.Builder
	marks  []exposure
}

// Private-use characters stand for an action in the laid-out text: one alone, or a pair around a mark's number.
const other, markStart, markEnd = "\uE000", "\uE001", "\uE002"

var mark = lazy.Regexp(markStart + `(\d+)` + markEnd)

func (p *page) layOut(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch *parse.BranchNode
		switch node := node.(type) {
		case *parse.TextNode:
			p.html.WriteString(strings.ReplaceAll(string(node.Text), markStart, other))
		case *parse.ActionNode:
			if len(node.Pipe.Decl) == 0 {
				p.layOutAction(node.Pipe)
			}
		case *parse.IfNode:
			branch = &node.BranchNode
		case *parse.RangeNode:
			branch = &node.BranchNode
		case *parse.WithNode:
			branch = &node.BranchNode
		}
		if branch != nil {
			p.layOut(branch.List)
			p.layOut(branch.ElseList)
		}
	}
}

var (
	printers = []string{"print", "printf", "println", "html", "urlquery", "or"}
	// These use an ID to choose what is printed.
	choosers = []string{"index", "get", "eq", "ne", "lt", "le", "gt", "ge", "not", "len"}
)

func (p *page) layOutAction(pipe *parse.PipeNode) {
	p.html.WriteString(other)
	var first *exposure
	var visit func(pipe *parse.PipeNode, direct bool)
	visit = func(pipe *parse.PipeNode, direct bool) {
		for _, command := range pipe.Cmds {
			if function, ok := command.Args[0].(*parse.IdentifierNode); ok && slices.Contains(choosers, function.Ident) {
				return
			} else if ok || len(command.Args) > 1 {
				direct = direct && ok && slices.Contains(printers, function.Ident)
			}
		}
		for _, command := range pipe.Cmds {
			for _, arg := range command.Args {
				switch arg := arg.(type) {
				case *parse.PipeNode:
					visit(arg, direct)
				case *parse.StringNode:
					if strings.HasPrefix(arg.Text, "/") || strings.Contains(arg.Text, "://") {
						p.html.WriteString(html.EscapeString(strings.ReplaceAll(arg.Text, markStart, other)))
					}
				default:
					if field := arg.String(); first == nil && p.isRecordID(arg) {
						// The parser places a chain of fields at its second name.
						offset := strings.LastIndex(p.text[:min(int(arg.Position())+len(field), len(p.text))], field)
						first = &exposure{offset: max(offset, 0), length: len(field), field: field, direct: direct}
					}
				}
			}
		}
	}
	visit(pipe, true)
	if first != nil {
		p.html.WriteString(markStart + strconv.Itoa(len(p.marks)) + markEnd)
		p.marks = append(p.marks, *first)
	}
}

func (p *page) isRecordID(node parse.Node) bool {
	var chain []string
	switch node := node.(type) {
	case *parse.FieldNode:
		chain = node.Ident
	case *parse.VariableNode:
		chain = node.Ident
	default:
		return false
	}
	if last := chain[len(chain)-1]; len(chain) > 1 && (last == "String" || last == "Hex") {
		chain = chain[:len(chain)-1]
	}
	name := chain[len(chain)-1]
	if len(chain) > 1 && names.Key(name) == "id" && names.Of(chain[len(chain)-2]).IsSelfNamed() {
		return false
	}
	return names.Of(name).IsRecordID() && !p.policy.IsPublicID(strings.TrimPrefix(name, "$"))
}

var urlAttribute = lazy.Regexp(`(?i)\b(?:href|action|formaction|src)\s*=`)

func (p *page) exposures() []exposure {
	var found []exposure
	collect := func(text, attribute string) {
		for _, match := range mark().FindAllStringSubmatchIndex(text, -1) {
			// A character reference in the template can spell a mark that no action made.
			if i, err := strconv.Atoi(text[match[2]:match[3]]); err == nil && i < len(p.marks) && (attribute != "" || p.marks[i].direct) {
				e, start := p.marks[i], strings.TrimSuffix(text[:match[0]], other)
				if attribute != "" && isPublicAfter(start, names.Of(e.field)) {
					continue
				}
				e.attribute, e.relative = attribute, !strings.HasPrefix(start, "/") && strings.Trim(start, other+"/.") == ""
				found = append(found, e)
				if attribute != "" {
					return // one URL is one finding
				}
			}
		}
	}
	// Each branch may give a tag its own href, and the tokenizer keeps only the first of a name.
	count := 0
	numbered := urlAttribute().ReplaceAllStringFunc(p.html.String(), func(name string) string {
		count++
		return strings.TrimRight(name, "= \t\r\n") + other + strconv.Itoa(count) + "="
	})
	tokens, inCode := html.NewTokenizer(strings.NewReader(numbered)), false
	tokens.AllowCDATA(p.xml)
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.TextToken && !inCode {
			collect(token.Data, "")
		}
		inCode = token.Type == html.StartTagToken && (token.Data == "script" || token.Data == "style")
		for _, attribute := range token.Attr {
			name, _, numbered := strings.Cut(strings.TrimLeft(attribute.Key, other), other)
			url := strings.TrimLeft(mark().ReplaceAllString(attribute.Val, ""), other+" \t\r\n")
			if numbered && urlAttribute().FindString(name+"=") == name+"=" && isOurPublicURL(p.policy, strings.ReplaceAll(url, other, value.Hole)) {
				collect(attribute.Val, name)
			}
		}
	}
	return found
}
