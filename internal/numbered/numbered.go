// Package numbered keeps a value for each of some things that are numbered from 0, where a map would be slow.
package numbered

// At points to a number's value, which starts as the zero one. The pointer holds until the list next grows.
func At[List ~[]T, T any](list *List, number int) *T {
	if missing := number + 1 - len(*list); missing > 0 {
		*list = append(*list, make([]T, missing)...)
	}
	return &(*list)[number]
}
