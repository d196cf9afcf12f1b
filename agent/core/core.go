// Package core has what a program and any event loop agree on: the open choices that a [Chooser] answers, and the
// [Limits] that stop a loop that runs away.
package core

import (
	"math"
	"time"
)

// Forever is later than any time that a loop reaches.
const Forever = time.Duration(math.MaxInt64)
