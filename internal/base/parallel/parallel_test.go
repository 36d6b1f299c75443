package parallel

import (
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func TestGraphRunsEachNodeOnceAndInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := make([][]int, rapid.IntRange(0, 40).Draw(t, "size"))
		var nodes []int
		for node := range before {
			if node > 0 {
				before[node] = rapid.SliceOfN(rapid.IntRange(0, node-1), 0, 4).Draw(t, "before")
			}
			nodes = append(nodes, node)
		}
		runs := make([]atomic.Int32, len(nodes))
		Graph(rapid.Permutation(nodes).Draw(t, "nodes"), func(node int) []int { return before[node] }, func(node int) {
			for _, earlier := range before[node] {
				if runs[earlier].Load() == 0 {
					t.Errorf("%d ran before %d", node, earlier)
				}
			}
			runs[node].Add(1)
		})
		Each(nodes, func(_, node int) { runs[node].Add(10) })
		for node := range runs {
			if n := runs[node].Load(); n != 11 {
				t.Errorf("%d ran %d times in Graph and %d in Each", node, n%10, n/10)
			}
		}
	})
}
