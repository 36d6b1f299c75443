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
