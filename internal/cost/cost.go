// Package cost counts a page's work, and turns it into virtual time.
//
// The model is linear: each [Kind] of work has a price, and a task takes the sum
// of its counts times their prices. Go callbacks declare their own cost instead.
package cost

import (
	"time"
)

// A Kind is something that is counted.
type Kind int

// The kinds of work. Each comment says what one unit is.
const (
	Task         Kind = iota // the loop's own work around one task
	NodeCallback             // the same in Node
	Microtask                // a promise job
	Callback                 // a call from the platform into a script

	// A step is a call or a branch. It gets cheaper as its function runs, since a browser then compiles it better.
	ColdStep // one of a function's first [ColdSteps]
	WarmStep // one of its first [WarmSteps]
	FastStep // one of its first [FastSteps]
	HotStep  // any later step

	Script       // or a module, that is compiled
	SourceByte   // of a script that the main thread parses
	StreamedByte // of a script file, which another thread parses
	FirstCall    // of a function that is only then compiled
	CodeByte     // of that function's bytecode
	FirstAccess  // a place that accesses a property or allocates, in code that runs for the first time
	FirstUse     // of a member of an interface
	SlowAccess   // of a property, among cold or warm steps
	Allocation   // an object, array or closure that a script makes, with its share of garbage collection

	AllocatedByte    // of a buffer or a string that a built-in makes, or of an array that it copies
	Element          // of an array that a built-in makes one by one, or turns into text
	Visit            // an element that a built-in passes to a callback, or a field that it copies
	Property         // of a dictionary, that is read or copied with all the others
	Comparison       // of a number or an object in a search, or an element that is moved
	TextComparison   // of a string in a search of an array
	SortStep         // one of the n log n comparisons of a sort
	Character        // of a string that a built-in passes over
	Match            // a character that a regular expression passes over, or a step back
	PatternCharacter // of a regular expression that is compiled
	RuntimeCall      // an operation that V8 leaves to its runtime, such as delete or throw
	StackTrace       // that is captured, or made into text
	ProxyTrap        // a read or a write through a proxy
	FormattedDate    // without Intl
	JSONByte         // written or parsed, also of a URL or of markup
	Lookup           // in a Map or a Set
	ClonedObject     // that a structured clone writes or reads
	ClonedValue      // a key or a value of one

	HostCall       // a call from a script into the platform
	PromiseStep    // a promise that the platform makes or reacts to, as a stream does several times for each chunk
	MovedBuffer    // an ArrayBuffer that a byte stream takes over
	DeflatedByte   // of the input to a compression
	InflatedByte   // of the output of a decompression
	Wrapper        // a platform object, such as a node or an event, that a script gets hold of
	SerializedNode // that is written as markup, or compared
	EventHop       // a target on the path of an event that a script dispatches
	Reaction       // a callback of a custom element
	Mutation       // a change to the DOM
	ParsedNode     // an element made by the HTML parser or by cloning
	SearchedNode   // a node that a query looks at
	Measurement    // a read of geometry
	CanvasCall     // a call or a setting of a 2D context
	CanvasDraw     // one of those calls that draws
	Window         // a frame that is made, with its blank document
	Realm          // the global object of a frame, for each document that needs one
	IntlData       // a kind of Intl formatter that is made for the first time, which loads its data
	IntlFormatter  // one that is made
	IntlFormat     // a value that one formats
	ProcessCall    // a message to another process, such as a request to a database
	DatabaseTask   // the loop's own work around an answer of a database, in place of a Task
	StoredRecord   // a record that such an answer brings
	NetworkByte    // of a body that is read, or of a message on a WebSocket
	Request        // that a script sends to a server
	Response       // to such a request, beyond its tasks and bytes

	StylePass        // one restyle
	ColdStyle        // what the first of a task adds, since the caches of the processor are cold
	Style            // an element whose style is made again
	FirstStyle       // what that adds for an element that had none
	InheritedStyle   // an element that only copies some inherited properties from its parent
	Cascade          // what a style adds if no element has had the same declarations and the same parent
	Declaration      // a longhand that such a style applies
	Substitution     // a declaration of it that has var()
	SelectorStep     // a rule that is looked at, or a compound selector that is compared with an element
	InvalidationStep // an element that is looked at to see whether a change reaches it
	SheetByte        // of CSS that is parsed
	IndexedRule      // a selector of a sheet that is new or has changed
	StyleEdit        // a property that a script sets on a declaration block
	ComputedValue    // one that it reads from a computed style
	Animation        // an animation or transition that starts

	LayoutPass      // one run of layout
	ColdLayout      // what the first of a task adds
	BuiltBox        // a box that is made for an element or a text
	DestroyedBox    // one that is dropped
	LayoutBox       // a box that is laid out, because it has no result that fits
	IntrinsicBox    // a box whose min-content and max-content widths are found
	LayoutSibling   // a block, a cell or an unchanged line that its parent places
	LayoutItem      // a flex or grid item, a float or a positioned box that its parent places
	VisitedBox      // a box that is only looked at: by simplified layout, for overflow or in a hit test
	LayoutShape     // an element inside an svg element that is laid out
	ControlPart     // a box inside a new native control, with its style
	LayoutParagraph // the inline content of a block, which is broken into lines
	LayoutLine      // a line that is broken and built
	LayoutPiece     // a text or an inline box on such a line
	LayoutText      // a text that is shaped
	ShapedCharacter // a character of one
	FontFace        // a face that is used for the first time
	FontSize        // a size of one that is
	FontByte        // of a web font that is decoded
	HitLayer        // a layer that a hit test goes to
	Intersection    // a target of an IntersectionObserver, in one frame

	Navigation   // one of the [NavigationTasks] that commit the top-level document and make its window
	Resource     // a file that the document loads, such as a script or an image
	InputEvent   // an event of the user's, beyond its listeners
	Edit         // a change that the user makes to the text of a field or an editor
	Frame        // the browser's own work in one frame
	PaintedFrame // what a frame adds if it paints
	ColdFrame    // and if it is the first to do so after a rest
	Raster       // a canvas call that draws, when a frame shows it
	Layer        // an animation that a frame hands to the compositor
	PaintBox     // a box that is painted after its layout
	KeptBox      // an element that painting passes, of those near the viewport

	Kinds // how many there are
)

// The counts of a function's steps at which they get cheaper.
const (
	ColdSteps = 500
	WarmSteps = 10_000
	FastSteps = 200_000
)

// Prices are in picoseconds for each unit of work. Integers give the same sums on every processor.
type Prices = [Kinds]int64

const ns = 1000

// Version names the prices in a report. It goes up with each release that changes them.
const Version = 2

// On apps outside the fit, four steps in five took Chromium between these multiples of their modelled time.
const (
	LikelyLeast = 0.75
	LikelyMost  = 1.6
)

// NavigationTasks stand for the many that a browser takes. None is long, even on a slow phone.
const NavigationTasks = 6

// WorkerStart passes between the arrival of a worker's script and its first task.
const WorkerStart = 2 * time.Millisecond

// A Meter counts work and prices it. The zero value charges nothing.
type Meter struct {
	Prices Prices
	Counts [Kinds]int64
	Total  time.Duration // the price of those
	Noise  Factor        // of the running task

	remainder int64 // picoseconds not yet charged
}

// Add counts n units of work, and returns the time that they take.
func (m *Meter) Add(kind Kind, n int) time.Duration {
	m.Counts[kind] += int64(n)
	total := m.remainder + m.Noise.Times(product(int64(n), m.Prices[kind]))
	m.remainder = total % ns
	m.Total += time.Duration(total / ns)
	return time.Duration(total / ns)
}
