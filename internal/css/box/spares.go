package box

// spares are what layout needs only while it is in one box. To allocate them for each would take a third of its time.
type spares struct {
	contexts spare[context]
	flows    spare[inlineFlow]
	parts    spare[[]part]
}

type spare[T any] []*T

// get returns a value as it was last left, or a new one.
func (s *spare[T]) get() *T {
	last := len(*s) - 1
	if last < 0 {
		return new(T)
	}
	v := (*s)[last]
	*s = (*s)[:last]
	return v
}

func (s *spare[T]) put(v *T) { *s = append(*s, v) }
