// Package cost holds the virtual time that a page is charged for its work.
//
// The figures are plain charges, of the order that Chromium shows on a desktop
// machine. They make a busy wait end and keep work in proportion; they are not
// fitted to predict a duration. Go callbacks declare their own cost instead.
package cost

import "time"

const (
	// Step is one call or branch in a script.
	Step = 10 * time.Nanosecond
	// HostCall is one call from a script into the platform, such as a DOM method.
	HostCall = 100 * time.Nanosecond
	// Task is the loop's own work around one task.
	Task = 20 * time.Microsecond
	// WorkerStart passes between a worker's construction and its first task.
	WorkerStart = 2 * time.Millisecond
)
