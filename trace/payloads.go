package trace

import "time"

// A Payload says what an [Event] records. It is a value of one of the types of this package, never a pointer to one.
type Payload interface{ kind() string }

// TaskStart is the start of a task. The event's site is what queued it.
type TaskStart struct {
	Source string        `json:"source"`
	Name   string        `json:"name"`
	Cause  uint64        `json:"cause,omitzero"` // the task that queued this one, or 0
	Queued time.Duration `json:"queuedNs"`
}

// TaskEnd is the end of a task, after its microtasks.
type TaskEnd struct {
	Source       string        `json:"source"`
	Name         string        `json:"name"`
	Start        time.Duration `json:"startNs"`
	FramePending bool          `json:"framePending,omitzero"` // a frame has been asked for
	// Estimated is the part of its time that comes from prices, as against declared costs and waits for the clock.
	Estimated time.Duration `json:"estimatedNs,omitzero"`
}

// Microtask is the start of a microtask.
type Microtask struct {
	Name string `json:"name"`
}

// Callback is the start of a script, a listener or another callback.
type Callback struct {
	Name   string `json:"name"`
	ID     int    `json:"id,omitzero"`     // of the [Request] that it answers, or 0
	Nested bool   `json:"nested,omitzero"` // it runs inside another callback, or in a microtask
}

// Request is a script's asking for a later [Callback], as with setTimeout.
type Request struct {
	Name string `json:"name"`
	ID   int    `json:"id"` // unique among the requests of one name and document
}

// Sample says that a script has been at the event's site since Start.
type Sample struct {
	Start   time.Duration `json:"startNs"`
	Callers []*Site       `json:"callers,omitzero"` // innermost first, up to 255
}

// Frame is the end of an update of the rendering.
type Frame struct {
	Timestamp time.Duration `json:"timestampNs"`        // of its rendering opportunity
	Latency   time.Duration `json:"latencyNs,omitzero"` // from the event until the frame is on the screen
}

// FrameSkipped is a rendering opportunity that was needed and passed unused.
type FrameSkipped struct {
	Timestamp time.Duration `json:"timestampNs"`
}

// CompositorFrames are past opportunities, evenly spaced, at which the compositor drew with no frame of the agent's.
type CompositorFrames struct {
	First    time.Duration `json:"firstNs"`
	Interval time.Duration `json:"intervalNs"`
	Count    int           `json:"count"`
}

// Layout is the end of style and layout.
type Layout struct {
	Start  time.Duration `json:"startNs"`
	Forced bool          `json:"forced,omitzero"` // the script at the event's site did not wait for the next frame
	// Boxes is how many were laid out.
	Boxes int `json:"boxes,omitzero"`
	// Cause is the first change that made that necessary, such as "width of DIV#bar", if it is known.
	Cause string `json:"cause,omitzero"`
	// ChangedAt is the script that made the change, if it is known.
	ChangedAt *Site `json:"changedAt,omitzero"`
}

// LargestPaint says that the running frame shows a text or an image that is larger than any before it.
type LargestPaint struct {
	Element   string        `json:"element"`
	Size      int           `json:"size"`         // in square pixels
	URL       string        `json:"url,omitzero"` // of an image
	Loaded    time.Duration `json:"loadedNs,omitzero"`
	Presented time.Duration `json:"presentedNs"`
}

// LayoutShift says that content has moved in the running frame.
type LayoutShift struct {
	Score       float64       `json:"score"`
	RecentInput bool          `json:"recentInput,omitzero"`
	Sources     []ShiftSource `json:"sources"`        // up to five, the largest first
	Cause       string        `json:"cause,omitzero"` // the likely one, such as "IMG#hero grew"
}

// A ShiftSource is an element that has moved, or whose text has.
type ShiftSource struct {
	Element string     `json:"element"`
	By      [2]float64 `json:"by"` // in pixels, to the right and down
}

// PaintGap is a [Gap] that no script has seen, and that bears only on largest paints and layout shifts.
type PaintGap Gap

// Input is the end of the dispatch of one trusted input event.
type Input struct {
	Type            string        `json:"type"`
	Target          string        `json:"target"`  // such as "BUTTON#save"
	Acted           time.Duration `json:"actedNs"` // when the user did it
	ProcessingStart time.Duration `json:"processingStartNs"`
	Cancelable      bool          `json:"cancelable,omitzero"`
	// Interaction is shared by the events of one click or key press, and counted from 1. Other events have 0.
	Interaction int `json:"interaction,omitzero"`
}

// Console is a line that a script wrote.
type Console struct {
	Method string `json:"method"` // such as "log" or "warn"
	Text   string `json:"text"`
}

// Error is a failure that the page did not handle.
type Error struct {
	Text string `json:"text"`
}

// Gap says that the page met something that is not modelled, or input that is damaged.
type Gap struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Mark says where measuring starts. A busy page sees it later than it was made.
type Mark struct {
	Acted time.Duration `json:"actedNs"`
}

// Choice is an answer other than the default to a question that the standards leave open.
type Choice struct {
	Kind   string `json:"kind"`
	Answer string `json:"answer"`
}

func (TaskStart) kind() string    { return "task start" }
func (TaskEnd) kind() string      { return "task end" }
func (Microtask) kind() string    { return "microtask" }
func (Callback) kind() string     { return "callback" }
func (Request) kind() string      { return "request" }
func (Sample) kind() string       { return "sample" }
func (Frame) kind() string        { return "frame" }
func (FrameSkipped) kind() string { return "frame skipped" }
func (Layout) kind() string       { return "layout" }
func (LargestPaint) kind() string { return "largest paint" }
func (LayoutShift) kind() string  { return "layout shift" }
func (PaintGap) kind() string     { return "paint gap" }
func (Input) kind() string        { return "input" }
func (Console) kind() string      { return "console" }
func (Error) kind() string        { return "error" }
func (Gap) kind() string          { return "gap" }
func (Mark) kind() string         { return "mark" }
func (Choice) kind() string       { return "choice" }

func (CompositorFrames) kind() string { return "compositor frames" }
