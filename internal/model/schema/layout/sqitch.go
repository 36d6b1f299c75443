package layout

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// PlanName is the name of the file in which Sqitch lists its changes.
const PlanName = "sqitch.plan"

var sqitchScript = lazy.Regexp(`^(?:(.*)/)?(deploy|revert|verify)/(.+)$`)

// sqitchSeries returns a series for each project of Sqitch, and the files that belong to none.
// A project has a plan, or a script with one name below both deploy and revert.
func sqitchSeries(files []string, plans map[string]string) (all []Series, others []string) {
	present, deployed := map[string]bool{}, map[string][]string{}
	for _, file := range files {
		present[file] = true
	}
	isProject := map[string]bool{}
	for _, file := range files {
		if m := sqitchScript().FindStringSubmatch(file); m != nil && m[2] == "revert" && present[path.Join(m[1], "deploy", m[3])] {
			isProject[path.Clean(m[1])] = true
		}
	}
	for _, file := range files {
		switch m := sqitchScript().FindStringSubmatch(file); {
		case m == nil || !isProject[path.Clean(m[1])] && plans[path.Clean(m[1])] == "":
			others = append(others, file)
		case m[2] == "deploy":
			deployed[path.Clean(m[1])] = append(deployed[path.Clean(m[1])], file)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(deployed)) {
		series := Series{Home: path.Join(dir, "deploy"), Dialect: FolderDialect(dir), deployed: true}
		series.Files = planned(plans[dir], series.Home, present)
		if len(series.Files) == 0 {
			series.Files = inOrder(deployed[dir], path.Clean)
		}
		all = append(all, series)
	}
	return all, others
}

// planned returns the scripts of a plan's changes. One that was reworked later is named for a tag after it: users@v1.sql.
func planned(plan, home string, present map[string]bool) (files []string) {
	var entries []string
	for line := range strings.Lines(plan) {
		if fields := strings.Fields(strings.TrimLeft(line, " \t+")); len(fields) > 0 && !strings.ContainsAny(fields[0][:1], "%#-") {
			entries = append(entries, fields[0])
		}
	}
	last := map[string]int{}
	for i, name := range entries {
		last[name] = i
	}
	for i, name := range entries {
		file := path.Join(home, name+".sql")
		for _, tag := range entries[i:last[name]] {
			if reworked := path.Join(home, name+tag+".sql"); tag[0] == '@' && present[reworked] {
				file = reworked
				break
			}
		}
		if present[file] {
			files = append(files, file)
		}
	}
	return files
}
