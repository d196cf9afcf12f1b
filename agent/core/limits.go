package core

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// Limits stop a loop that would never end its turn. A field of zero sets no limit.
type Limits struct {
	TaskTime     time.Duration // virtual time of one task with its microtasks
	Microtasks   int           // microtasks in one checkpoint
	StalledTasks int           // tasks in a row during which the clock stands still
}

// Limit names a limit, as a format for its value.
type Limit string

// The limits of every loop.
const (
	TaskTimeLimit     Limit = "endless loop: one task took over %v of virtual time"
	MicrotaskLimit    Limit = "endless microtasks: one checkpoint ran over %v of them"
	StalledTasksLimit Limit = "endless tasks: over %v ran with no time passing"
)

// A LimitError says which limit stopped a loop, and where.
type LimitError struct {
	Limit Limit
	Value any
	Site  *trace.Site // nil if no script was running
}

// Reason returns the message without the place.
func (e *LimitError) Reason() string { return fmt.Sprintf(string(e.Limit), e.Value) }

func (e *LimitError) Error() string {
	if e.Site == nil {
		return e.Reason()
	}
	return e.Site.String() + ": " + e.Reason()
}
