package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/result/report"
)

// placeSyntax matches FILE:LINE, also with the column and the colon that come along when it is copied from a finding.
var placeSyntax = lazy.Regexp(`^(.+?):(\d+)(?::\d+)?:?$`)

// explainLine checks all that the file's policy governs, since a value may come from any package, and tells of one line.
func (a *app) explainLine(ctx context.Context, f *runFlags, name, number string) error {
	file, err := source.Real(a.abs(name))
	var text []byte
	if err == nil {
		text, err = source.ReadFile(source.Disk{}, file)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", name, source.Cause(err))
	}
	line, err := strconv.Atoi(number)
	if lines := bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n")) + 1; err != nil || line < 1 || line > lines {
		return fmt.Errorf("%s has no line %s; its lines are 1 to %d", name, number, lines)
	}
	req, err := a.session(f).Request([]string{filepath.Dir(file)})
	if err != nil {
		return err
	}
	req.Dir, req.Patterns = req.Policy.Root, nil
	result, err := a.run(ctx, req)
	if err != nil {
		return err
	}
	r, rel := a.newReport(f), source.Relative(req.Policy.Root, file)
	var told []string
	for _, found := range result.Findings {
		if found.File == rel && found.Line == line {
			told = append(told, explainFinding(r, req.Policy, result, found))
		}
	}
	if told == nil {
		told = []string{display.Line(source.Relative(a.dir, file)+" "+fateOf(req.Policy, result, rel, line)) + "\n"}
	}
	if err := a.print(strings.Join(told, "\n")); err != nil || len(result.Errors) == 0 {
		return err
	}
	a.printProblems(result.Errors)
	return errIncomplete
}

func explainFinding(r *report.Report, pol *policy.Policy, result *record.Run, f finding.Finding) string {
	at := func(rel string, line int) string { return source.Position{File: pol.Abs(rel), Line: line}.From(r.Dir) }
	service := pol.ServiceAt(f.File)
	status, why := "warning", ""
	switch {
	case f.Fails():
		status = "error"
	case f.Status == finding.Baselined:
		status, why = "baselined", fmt.Sprintf("The baseline of its service allows it in %s, as %q.", f.Declaration, f.Subject)
	case f.Status == finding.Ignored:
		status, why = "ignored", "The directive at "+at(f.File, excusingLine(result, f))+" excuses it."
	}
	level := fmt.Sprintf("The rule is at %s by default.", f.Level)
	if set := service.LevelAt(f.Rule); set.File != "" {
		set.Column = 0
		level = fmt.Sprintf("The rule is at %s by %s.", f.Level, set.From(r.Dir))
	}
	place := source.Position{File: pol.Abs(f.File), Line: f.Line, Column: f.Column}.From(r.Dir)
	text := fmt.Sprintf("%s %s: %s\n", r.Palette.Paint(display.Bold, display.Line(place)+":"), status, display.Line(f.Text()))
	return text + r.TraceText(report.Finding{Finding: f, Root: pol.Root}) + "  " + display.Line(strings.TrimSpace(level+" "+why)) + "\n"
}

// excusingLine returns the line of the directive that ignores a finding.
func excusingLine(result *record.Run, f finding.Finding) int {
	for _, pkg := range result.Packages {
		for _, d := range pkg.Directives {
			if d.File == f.File && d.From <= f.Line && f.Line <= d.To && d.Problem == "" && d.Selects(f.Rule) {
				return d.Line
			}
		}
	}
	return f.Line
}

// fateOf says, of a file that has no finding on a line, whether it was checked, or why not.
func fateOf(pol *policy.Policy, result *record.Run, rel string, line int) string {
	isAt := func(p source.Problem) bool { return p.File == pol.Abs(rel) }
	for _, pkg := range result.Packages {
		switch i := slices.IndexFunc(pkg.Files, func(f record.File) bool { return f.Path == rel }); {
		case i < 0:
		case pkg.Files[i].LeftOut != "":
			return "was not checked: " + cmp.Or(whyLeftOut[pkg.Files[i].LeftOut], "it is left out as "+pkg.Files[i].LeftOut) + "."
		case slices.ContainsFunc(result.Errors, isAt):
			return fmt.Sprintf("has errors, and was checked only as far as it has types. No rule that is on reports line %d.", line)
		default:
			return fmt.Sprintf("was checked, and no rule that is on reports line %d.", line)
		}
	}
	switch {
	case strings.HasSuffix(rel, "_test.go"):
		return "was not checked: " + whyLeftOut[scope.TestCode] + "."
	case pol.Excludes(rel):
		return "was not checked: " + whyLeftOut[scope.Excluded] + "."
	case slices.ContainsFunc(result.Errors, isAt):
		return "was not checked: it has an error."
	case path.Ext(rel) == ".go":
		return "was not checked: it is in no package that a build of the product compiles, or in one that could not be loaded."
	case slices.ContainsFunc(pol.Registry.Declarations, func(d policy.Declaration) bool { return d.Pos.File == pol.Abs(rel) }):
		return fmt.Sprintf("was read as a registry, and no rule that is on reports line %d.", line)
	}
	return "was not checked: no rule that is on reads such a file."
}

var whyLeftOut = map[string]string{
	scope.TestCode:      "it is test code",
	scope.Excluded:      "the policy excludes it",
	scope.Generated:     "it is generated; generated: true in the policy would check it",
	"build constraints": "no build of the product compiles it",
	"ignored by git":    "git ignores it",
}
