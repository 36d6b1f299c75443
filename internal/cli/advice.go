package cli

import (
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/adopt"
)

// remedies returns the options under which the code with problems would load, or be left out. It reports whether there are any.
func remedies(options adopt.Options, pol *policy.Policy, result *record.Run) (adopt.Options, bool) {
	var dirs, tags []string
	for _, p := range result.Errors {
		dir, own := pol.Rel(p.File)
		if !source.IsDir(pol.Files, p.File) {
			dir = path.Dir(dir)
		}
		switch {
		case p.File == "": // such as the list of importers of the others
		case p.Tags != "":
			tags = append(tags, strings.Split(p.Tags, ",")...)
		case !own || dir == "." && path.Ext(p.File) != ".go":
			return options, false
		case dir == "." || path.Ext(p.File) == ".go" && hasPackagesBelow(result, dir):
			dirs = append(dirs, path.Join(dir, "*.go"))
		default:
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	var outermost []string
	for _, dir := range dirs {
		if !slices.ContainsFunc(outermost, func(outer string) bool { return source.Within(dir, outer) }) {
			outermost = append(outermost, dir)
		}
	}
	options.Exclude = slices.Concat(options.Exclude, outermost)
	options.Tags = slices.Concat(options.Tags, slices.Compact(slices.Sorted(slices.Values(tags))))
	return options, len(dirs)+len(tags) > 0
}

func hasPackagesBelow(result *record.Run, dir string) bool {
	return slices.ContainsFunc(result.Packages, func(pkg *record.Package) bool { return pkg.Dir != dir && source.Within(pkg.Dir, dir) })
}

// wayForward tells what to do about code that does not load.
func wayForward(options adopt.Options, helps bool) string {
	text := "\nNothing was written. Fix the above and run idlint init again"
	if !helps {
		return text + ".\n"
	}
	command := "idlint init"
	if options.Extends != "" {
		command += " --extends " + display.ShellWord(options.Extends)
	}
	for _, flag := range []struct {
		name   string
		values []string
	}{{"preset", options.Presets}, {"tags", options.Tags}, {"exclude", options.Exclude}} {
		for _, value := range flag.values {
			command += " --" + flag.name + " " + display.ShellWord(value)
		}
	}
	return text + ", or run this; what it excludes stays unchecked:\n\n    " + display.Line(command) + "\n"
}
