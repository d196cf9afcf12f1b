// Package cost turns a page's work into virtual time.
//
// The model is linear: each [Kind] of work has a price, and a task takes the sum
// of its counts times their prices. Go callbacks declare their own cost instead.
package cost

import "time"

// A Kind is something that is counted.
type Kind int

// The kinds of work.
const (
	Task     Kind = iota // the loop's own work around one task
	Step                 // a call or branch in a script
	HostCall             // a call from a script into the platform

	Style         // an element whose style is computed
	LayoutPass    // one run of layout
	LayoutBox     // an element that is laid out
	LayoutText    // a piece of text that is laid out
	LayoutSibling // an unchanged box that layout passes
	Frame         // the browser's own work in one frame
	PaintBox      // a box that is painted after its layout

	Kinds // how many there are
)

// Prices are in picoseconds for each unit of work. Integers give the same sums on every processor.
type Prices [Kinds]int64

const ns, us = 1000, 1_000_000

// Default returns plain charges, of the order that Chromium shows on a desktop machine.
func Default() Prices {
	return Prices{
		Task: 20 * us, Step: 10 * ns, HostCall: 100 * ns,
		Style: 1 * us, LayoutPass: 10 * us, LayoutBox: 2 * us, LayoutText: 5 * us, LayoutSibling: 50 * ns, Frame: 200 * us, PaintBox: 1 * us,
	}
}

// WorkerStart passes between the arrival of a worker's script and its first task.
const WorkerStart = 2 * time.Millisecond

// A Meter counts work and prices it. The zero value charges nothing.
type Meter struct {
	Prices Prices
	Counts [Kinds]int64

	remainder int64 // picoseconds not yet charged
}

// Add counts n units of work, and returns the time that they take.
func (m *Meter) Add(kind Kind, n int) time.Duration {
	m.Counts[kind] += int64(n)
	total := m.remainder + int64(n)*m.Prices[kind]
	m.remainder = total % ns
	return time.Duration(total / ns)
}
