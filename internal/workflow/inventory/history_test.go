package inventory

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/idlint/idlint/internal/base/gittree"
)

func onDay(n int) time.Time { return time.Date(2026, 1, n, 12, 0, 0, 0, time.UTC) }

func TestRevisionsFollowMovedBaselines(t *testing.T) {
	edit := func(day int, blobs map[string]string) gittree.Edit {
		return gittree.Edit{Revision: gittree.Revision{Time: onDay(day)}, Blobs: blobs}
	}
	files := revisions([]gittree.Edit{
		edit(1, map[string]string{"a": "a1", "b": "b1"}),
		edit(2, map[string]string{"a": "dropped"}),
		edit(1, map[string]string{"a": "a2"}), // a clock that is behind
		edit(3, map[string]string{"a": "", "b": "", "y": "b1", "x": "a2", "new": "n1"}),
		edit(4, map[string]string{"y": "", "z": "b2"}),
	})
	got := map[string]string{}
	for _, name := range []string{"x", "z", "new", "a"} {
		for _, r := range files[name] {
			got[name] += r.day[len("2026-01-0"):] + ":" + r.blob + " "
		}
	}
	if want := map[string]string{"x": "1:a1 2:a2 3:a2 ", "z": "1:b1 3:b1 4:b2 ", "new": "3:n1 ", "a": "1:a1 2:a2 3: "}; !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThinnedKeepsBothEnds(t *testing.T) {
	long := make([]int, 10*maxPoints)
	for i := range long {
		long[i] = i
	}
	if kept := thinned(long); len(kept) != maxPoints || kept[0] != 0 || kept[maxPoints-1] != len(long)-1 || !slices.IsSorted(kept) {
		t.Errorf("got %v", kept)
	}
}

func TestCharts(t *testing.T) {
	service := func(name string, now int, history ...Point) Service {
		return Service{Name: name, History: history, Rules: []RuleState{{Baselined: now}}}
	}
	inv := &Inventory{Repositories: []Repository{{Name: "shop", Date: "2026-12-31T09:00:00Z", Services: []Service{
		service("falls", 4, Point{"2026-01-01", 20}, Point{"2026-06-01", 10}, Point{"2026-12-01", 5}),
		service("joins", 50, Point{"2026-12-01", 49}),
		service("done", 0, Point{"2026-01-01", 3}, Point{"2026-02-01", 0}),
		service("clean", 0),
	}}}}
	each, all := charts(inv.members(), time.Time{})
	quarter, december := time.Date(2026, 10, 2, 0, 0, 0, 0, time.UTC), time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	want := []trend{{"rising", 1, december, 0}, {"falling", 6, quarter, 0}, {"flat", 0, quarter, 0}, {"falling", 5, quarter, 49}}
	var got []trend
	for _, c := range append(each, all) {
		got = append(got, c.Trend())
	}
	if !slices.Equal(got, want) || all.Now() != 54 || all.Peak() != 54 {
		t.Errorf("got %v, with %d now; want %v", got, all.Now(), want)
	}
	// It starts at the top left, and ends at the right edge, a fifth of the way up.
	if line := each[1].Line(); !strings.HasPrefix(line, "M0 0V0h") || !strings.HasSuffix(line, "V800h15") {
		t.Errorf("the line is %s", line)
	}
}
