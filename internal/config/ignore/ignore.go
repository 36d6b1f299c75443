// Package ignore reads the comments that excuse findings: idlint's own directives, and nolint.
package ignore

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
)

// A Directive is a comment that excuses findings on some lines of its file.
type Directive struct {
	File                    string // relative to the policy's root
	Line, Column, EndColumn int
	Declaration             string // the top-level declaration that it stands in or above
	From, To                int    // the lines covered, both included

	Names    []string // rules and analyzers; nil for nolint, which covers all
	Until    string   // the last day on which it holds, as 2006-01-02; empty for no end
	Reason   string
	FileWide bool
	Nolint   bool
	Problem  string // why it is malformed; such a directive excuses nothing
	// OtherBuilds says that the package has files which this build leaves out, and under which the directive may be needed.
	OtherBuilds bool
	// Linked says that what the directive excuses may show only when other packages are seen too.
	Linked bool
}

const usage = "write idlint:ignore RULE [until=YYYY-MM-DD] REASON"

// Parse reads the text of a comment, without its delimiters, and reports whether it is meant as a directive.
// The caller fills in the position and, unless it is FileWide, the lines covered.
func Parse(comment string) (Directive, bool) {
	fields := strings.Fields(comment)
	if len(fields) == 0 {
		return Directive{}, false
	}
	verb, ok := strings.CutPrefix(strings.ToLower(fields[0]), "idlint:")
	if !ok || verb == "" {
		return Directive{}, false
	}
	d := Directive{FileWide: verb == "file-ignore"}
	if d.FileWide {
		d.From, d.To = 1, math.MaxInt32
	} else if verb != "ignore" {
		d.Problem = fmt.Sprintf("%q is no directive; %s", fields[0], usage)
		return d, true
	}
	d.Problem = d.parseArguments(fields[1:])
	return d, true
}

func (d *Directive) parseArguments(fields []string) (problem string) {
	var list string
	for len(fields) > 0 && (list == "" || strings.HasSuffix(list, ",") || strings.HasPrefix(fields[0], ",")) {
		list, fields = list+fields[0], fields[1:]
	}
	d.Names = strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' })
	if len(d.Names) == 0 {
		return "the directive names no rule; " + usage
	}
	known := policy.RuleAndAnalyzerNames()
	for _, name := range d.Names {
		if slices.Contains(known, name) {
			continue
		}
		if near := names.Nearest(name, known); near != "" {
			return fmt.Sprintf("the directive names the unknown rule %q; did you mean %s?", name, near)
		}
		return fmt.Sprintf("the directive names the unknown rule %q; idlint rules lists them", name)
	}
	var reason []string
	for _, field := range fields {
		// A date counts wherever it stands, so that one written after the reason still expires.
		day, isDate := strings.CutPrefix(strings.ToLower(field), "until=")
		if !isDate {
			reason = append(reason, field)
			continue
		}
		if _, err := time.Parse(time.DateOnly, day); err != nil || d.Until != "" {
			return fmt.Sprintf("the directive has the bad date %q; write until=YYYY-MM-DD, once", field)
		}
		d.Until = day
	}
	d.Reason = strings.Trim(strings.Join(reason, " "), "-/: ")
	if d.Reason == "" {
		return "the directive gives no reason; " + usage
	}
	return ""
}

// Expired reports whether the directive's last day, in UTC, lies before now.
func (d Directive) Expired(now time.Time) bool {
	return d.Until != "" && d.Until < now.UTC().Format(time.DateOnly)
}

// Selects reports whether the directive names a rule, or the rule's analyzer.
func (d Directive) Selects(rule string) bool {
	return d.Nolint || slices.ContainsFunc(d.Names, func(name string) bool { return policy.Selects(name, rule) })
}
