// Package sequences has what package slices lacks.
package sequences

// Map returns the result of f for each item.
func Map[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Any returns x as an interface value.
func Any[T any](x T) any { return x }

// Itself returns x.
func Itself[T any](x T) T { return x }
