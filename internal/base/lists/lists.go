// Package lists has the few functions over slices that package slices lacks. None changes its input.
package lists

import "slices"

// Map returns what convert makes of each item. It is nil only for a nil list.
func Map[T, U any](list []T, convert func(T) U) []U {
	if list == nil {
		return nil
	}
	converted := make([]U, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// Gather returns the parts of all items, in order.
func Gather[T, U any](list []T, parts func(T) []U) []U { return slices.Concat(Map(list, parts)...) }

// Count returns how often a list has each item.
func Count[T comparable](list []T) map[T]int {
	counts := map[T]int{}
	for _, item := range list {
		counts[item]++
	}
	return counts
}

// Without returns the items of a list that other lacks.
func Without[T comparable](list, other []T) []T {
	has := Count(other)
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return has[item] > 0 })
}

// Filter returns the items that fit.
func Filter[T any](list []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !fits(item) })
}

// Pair joins, in their order, the items of two lists that have the same key and that fit, and returns those that are left.
// The zero key joins nothing. An item on the right tries only so many of those that wait under its key.
func Pair[T any, K comparable](left, right []T, tries int, key func(T) K, fits func(l, r T) bool, join func(l, r T)) (leftOver, rightOver []T) {
	var none K
	waiting, taken := map[K][]int{}, make([]bool, len(left))
	for i, item := range left {
		if k := key(item); k != none {
			waiting[k] = append(waiting[k], i)
		}
	}
	for _, item := range right {
		k := key(item)
		queue := waiting[k]
		at := slices.IndexFunc(queue[:min(len(queue), tries)], func(i int) bool { return fits(left[i], item) })
		if at < 0 {
			rightOver = append(rightOver, item)
			continue
		}
		join(left[queue[at]], item)
		taken[queue[at]] = true
		copy(queue[1:], queue[:at])
		waiting[k] = queue[1:]
	}
	for i, item := range left {
		if !taken[i] {
			leftOver = append(leftOver, item)
		}
	}
	return leftOver, rightOver
}
