// Package parallel spreads work over the cores.
package parallel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Each calls work for every item, and returns when all are done.
func Each[T any](items []T, work func(int, T)) {
	var next atomic.Int64
	workers(len(items), func() {
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			work(i, items[i])
		}
	})
}

// Graph calls work for every node, once it has returned for all that before lists, which
// must be nodes too and form no cycle. Of the nodes that are ready, the first goes first.
func Graph[T comparable](nodes []T, before func(T) []T, work func(T)) {
	var ready []int // sorted
	waits := make([]int, len(nodes))
	followers := make(map[T][]int, len(nodes))
	for i, node := range nodes {
		for _, earlier := range before(node) {
			followers[earlier] = append(followers[earlier], i)
			waits[i]++
		}
		if waits[i] == 0 {
			ready = append(ready, i)
		}
	}
	var mu sync.Mutex
	turns, left := make(chan struct{}, len(nodes)), len(nodes)
	for range ready {
		turns <- struct{}{}
	}
	workers(len(nodes), func() {
		for range turns {
			mu.Lock()
			node := nodes[ready[0]]
			ready = ready[1:]
			mu.Unlock()

			work(node)

			mu.Lock()
			for _, i := range followers[node] {
				waits[i]--
				if waits[i] == 0 {
					at, _ := slices.BinarySearch(ready, i)
					ready = slices.Insert(ready, at, i)
					turns <- struct{}{}
				}
			}
			left--
			if left == 0 {
				close(turns)
			}
			mu.Unlock()
		}
	})
}

// workers runs loop on each core, but on no more than there are jobs.
func workers(jobs int, loop func()) {
	var group sync.WaitGroup
	for range min(jobs, runtime.GOMAXPROCS(0)) - 1 {
		group.Go(loop)
	}
	if jobs > 0 {
		loop()
	}
	group.Wait()
}
