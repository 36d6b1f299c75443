package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/model/schema"
)

// A Step is something that Go code runs: a script, or the file that Include names.
type Step struct {
	schema.Script `json:",omitzero"`
	Include       string   `json:",omitzero"` // the end of its path, perhaps without the file's ending
	Version       []string `json:",omitzero"`
	Root          string   `json:",omitzero"` // the declaration from which the walk came to it, as importpath.Name
}

// Mix returns the scripts of a series with the steps of the Go package in dir among them, and whether
// they belong there. They do if the package runs one of the files, or if both are numbered as one series.
func Mix(home string, scripts []schema.Script, dir string, steps []Step) ([]schema.Script, bool) {
	after, included := make([]int, len(steps)), false // how many of the scripts precede each step
	for i, step := range steps {
		if i > 0 {
			after[i] = after[i-1]
		}
		if at := slices.IndexFunc(scripts, func(s schema.Script) bool { return step.includes(dir, s) }); at >= 0 {
			after[i], included = max(after[i], at+1), true
		}
	}
	if !included && !byVersion(home, scripts, dir, steps, after) {
		return scripts, false
	}
	var mixed []schema.Script
	done := 0
	for i, step := range steps {
		mixed, done = append(mixed, scripts[done:after[i]]...), after[i]
		if step.Include == "" {
			if included && step.Role == schema.Stray {
				step.Role = schema.Migration // it runs with the file
			}
			mixed = append(mixed, step.Script)
		}
	}
	return append(mixed, scripts[done:]...), true
}

func (s Step) includes(dir string, script schema.Script) bool {
	if s.Include == "" || script.Spans != nil || !source.Within(script.File, dir) && !strings.Contains(s.Include, "/") {
		return false
	}
	name, file := "/"+path.Clean(s.Include), "/"+script.File
	return strings.HasSuffix(file, name) || strings.HasSuffix(file, name+".sql") || strings.HasSuffix(file, name+".up.sql")
}

// byVersion places steps among the scripts by their numbers, as goose and bun do, and reports whether they are one series:
// in one directory, or in folders next to each other with no number in common.
func byVersion(home string, scripts []schema.Script, dir string, steps []Step, after []int) bool {
	if home != dir && path.Dir(home) != dir && path.Dir(dir) != home && !(path.Dir(dir) == path.Dir(home) && isGoFolder(dir)) {
		return false
	}
	numbered, next := false, 0
	for i, step := range steps {
		for ; step.Version != nil && next < len(scripts); next++ {
			version := Version(path.Base(scripts[next].File))
			order := CompareVersions(version[:min(len(version), len(step.Version))], step.Version)
			if version != nil && order == 0 && home != dir {
				return false
			}
			if order > 0 || version == nil && !firstScript().MatchString(fold(path.Base(scripts[next].File))) {
				break
			}
		}
		after[i], numbered = next, numbered || step.Version != nil
	}
	return numbered && slices.ContainsFunc(scripts, func(s schema.Script) bool { return Version(path.Base(s.File)) != nil })
}

// isGoFolder matches migrations/go beside migrations/sql, and gomigrations beside migrations.
func isGoFolder(dir string) bool { return strings.HasPrefix(fold(path.Base(dir)), "go") }
