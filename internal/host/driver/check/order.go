package check

import "slices"

// longestFirst returns a wave's tasks, each after its imports, in the order in which to load them.
// The chain of imports with the most text comes first, so that the other cores have the rest to do while one goes through it.
// A package still follows closely on its imports, so that few types are alive at a time.
func (w *wave) longestFirst() (order []*task) {
	chain := make(map[*task]int, len(w.tasks)) // the bytes on the longest that ends in a task
	for _, t := range w.tasks {
		for _, imported := range t.imports {
			chain[t] = max(chain[t], chain[imported])
		}
		chain[t] += t.size()
	}
	var add func(tasks []*task)
	add = func(tasks []*task) {
		tasks = slices.Clone(tasks)
		slices.SortStableFunc(tasks, func(a, b *task) int { return chain[b] - chain[a] })
		for _, t := range tasks {
			if _, due := chain[t]; due {
				delete(chain, t)
				add(t.imports)
				order = append(order, t)
			}
		}
	}
	add(w.tasks)
	return order
}

// size returns the bytes that the parser is to get.
func (t *task) size() (bytes int) {
	for _, src := range t.sources {
		bytes += len(src.text)
	}
	for _, file := range t.shaken {
		bytes += len(file.Text)
	}
	return bytes
}
