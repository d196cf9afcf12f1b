// Package trace describes what an event loop did, as one stream of typed events.
//
// Time never moves here: an event carries the virtual time of the agent that
// emitted it, and one agent's events arrive in order of time. A loop with no
// [Reader] keeps nothing.
package trace

import (
	"fmt"
	"time"
)

// An Event is one thing that happened on a loop. Read its Data with a type switch.
// It can be written as JSON and read back.
type Event struct {
	Time     time.Duration // virtual time since navigation
	Agent    int           // 0 for the page, then workers and cross-origin frames in order of creation
	Task     uint64        // the running task, counted from 1 in each agent
	Site     *Site         // nil when no script is behind the event
	Document *Document     // nil for the top-level document and for workers
	Data     Payload
}

// Kind names the type of the event's data, as in "task start".
func (e Event) Kind() string {
	if e.Data == nil {
		return ""
	}
	return e.Data.kind()
}

// Output returns the line of a console.log, info or debug: a page's output, as against its complaints.
func (e Event) Output() (line string, ok bool) {
	c, _ := e.Data.(Console)
	if c.Method != "log" && c.Method != "info" && c.Method != "debug" {
		return "", false
	}
	return c.Text, true
}

// A Document is the content of an iframe.
type Document struct {
	URL   string `json:"url"`
	Frame string `json:"frame"` // the iframe elements that lead to it, such as "IFRAME#shop >> IFRAME"
}

// A Site is a place in a page's source. Lines and columns count from 1; 0 means unknown.
type Site struct {
	URL        string `json:"url"`
	Line       int    `json:"line,omitzero"`
	Column     int    `json:"column,omitzero"`
	Function   string `json:"function,omitzero"`
	Definition *Site  `json:"definition,omitzero"` // where that function starts, if the site is inside it
}

func (s Site) String() string {
	if s.Line == 0 {
		return s.URL
	}
	return fmt.Sprintf("%s:%d:%d", s.URL, s.Line, s.Column)
}

// A Reader receives each event as it happens. It must not drive the loop.
type Reader func(Event)

// Tee returns a reader that passes each event to a and then to b. Either may be nil.
func Tee(a, b Reader) Reader {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return func(e Event) {
		a(e)
		b(e)
	}
}

// A Log keeps every event that it reads.
type Log []Event

// Read is the log's [Reader].
func (l *Log) Read(e Event) { *l = append(*l, e) }
