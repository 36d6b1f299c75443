package publicid

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// maxTemplateSize is far above any page written by hand; a larger file is a build's output.
const maxTemplateSize = 4 << 20

func wantsTemplate(_ *policy.Policy, file string) bool {
	return slices.Contains([]string{".html", ".gohtml", ".tmpl"}, strings.ToLower(path.Ext(file)))
}

var (
	// A .tmpl file may as well make Go code, YAML or mail.
	htmlTag = lazy.Regexp(`(?i)<(?:html|body|div|p|a|span|li|td|tr|form|img|h[1-6]|section|article|button|option)[\s>]`)
	// Angular, Vue and Handlebars have double braces too, but no action that starts with a dot or ends a block so.
	goAction = lazy.Regexp(`\{\{-?\s*(\$?\.[A-Z]|end\s*-?\}\}|(if|range|with) \$?\.|(define|template|block) ")`)
)

// isPage reports whether a file with the extension of a template is HTML.
func isPage(name, text string) bool {
	return !strings.EqualFold(path.Ext(name), ".tmpl") || htmlTag().MatchString(text)
}

func checkTemplateFiles(pass *rule.FilePass) error {
	return readTemplates(pass, func(name, text string) (dialect, bool) { return standard, isPage(name, text) })
}

// readTemplates checks each file of a pass to which choose gives a dialect.
func readTemplates(pass *rule.FilePass, choose func(name, text string) (dialect, bool)) error {
	for _, name := range pass.Paths {
		text, err := pass.Read(name, maxTemplateSize)
		if errors.Is(err, source.ErrTooLarge) {
			tellUnparsed(pass, name, errors.New("it is larger than 4 MiB"))
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w; if it is no template, list it under exclude", name, err)
		}
		if d, ok := choose(name, text); ok && strings.Contains(text, d.Left) {
			templateFile{name, text, d, source.Locator([]byte(text))}.check(pass)
		}
	}
	return nil
}

var parseError = lazy.Regexp(`^template: :(\d+): (.*)`)

// parseFault returns the line and the cause of an error of package parse.
func parseFault(err error) (line int, cause string) {
	match := parseError().FindStringSubmatch(err.Error())
	if match == nil {
		return 1, err.Error()
	}
	line, _ = strconv.Atoi(match[1])
	return line, match[2]
}

func tellUnparsed(pass *rule.FilePass, name string, err error) {
	pol := pass.Policy
	if pol.ServiceAt(name).Levels[templateRuleName] != policy.Off && !pol.Routes.InternalPackages.Has(policy.Package{Dir: path.Dir(name)}) {
		line, cause := parseFault(err)
		pass.Result.Findings = append(pass.Result.Findings, finding.Unseen(source.SiteIn(name, line, 1, 1), "template", unparsed, cause))
	}
}

type templateFile struct {
	name, text string
	dialect    dialect
	position   func(offset int) (line, column int)
}

func (f templateFile) check(pass *rule.FilePass) {
	exposures, err := findExposures(pass.Policy, f.text, f.dialect)
	if err != nil {
		if f.dialect != standard || goAction().MatchString(f.text) {
			tellUnparsed(pass, f.name, err)
		}
	}
	pass.Result.Directives = append(pass.Result.Directives, f.directives()...)
	if pass.Policy.Routes.InternalPackages.Has(policy.Package{Dir: path.Dir(f.name)}) {
		return
	}
	// Operators' pages may show an ID, though their links to public pages may not hold one.
	forOperators := slices.Contains(strings.Split(path.Dir(f.name), "/"), "admin")
	for _, e := range exposures {
		if forOperators && (e.attribute == "" || e.relative) {
			continue
		}
		line, column := f.position(e.offset)
		pass.Result.Findings = append(pass.Result.Findings, finding.Finding{
			Site:    source.SiteIn(f.name, line, column, column+e.length),
			Rule:    templateRuleName,
			Message: e.message(),
			Subject: e.subject(),
		})
	}
}

// directives returns the file's directives. One that is alone on its line covers the next line
// that has anything on it, and the rest of a tag that is left open there.
func (f templateFile) directives() []ignore.Directive {
	var list []ignore.Directive
	if !strings.Contains(f.text, "/*") {
		return nil
	}
	comments := regexp.MustCompile(`(?s)` + regexp.QuoteMeta(f.dialect.Left) + `(?:- )?/\*(.*?)\*/(?: -)?` + regexp.QuoteMeta(f.dialect.Right))
	for _, found := range comments.FindAllStringSubmatchIndex(f.text, -1) {
		d, ok := ignore.Parse(f.text[found[2]:found[3]])
		if !ok {
			continue
		}
		d.File, d.Declaration = f.name, path.Base(f.name)
		d.Line, d.Column = f.position(found[0])
		comment, _, _ := strings.Cut(f.text[found[0]:found[1]], "\n")
		d.EndColumn = d.Column + len(comment)
		if !d.FileWide {
			d.From, d.To = d.Line, d.Line
			if strings.TrimSpace(f.text[found[0]-d.Column+1:found[0]]) == "" {
				d.To, _ = f.position(f.endOfNext(found[1]))
			}
		}
		list = append(list, d)
	}
	return list
}

func (f templateFile) endOfNext(offset int) int {
	rest := strings.TrimLeft(f.text[offset:], " \t\r\n")
	line, _, _ := strings.Cut(rest, "\n")
	end := len(line)
	if strings.LastIndex(line, "<") > strings.LastIndex(line, ">") {
		end += max(strings.Index(rest[end:], ">"), 0)
	}
	return min(len(f.text)-len(rest)+end, len(f.text)-1)
}
