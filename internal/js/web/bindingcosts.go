package web

import (
	"strings"
	"sync"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

type use = webidl.Use

// A charge is one kind of work that a member does.
type charge struct {
	kind cost.Kind
	size func(use) int
}

// meteredMembers has the work that Blink does for a member, where the model's own rules do not count it. A name that
// ends in = is a setter. testdata/costs.txt lists all the others.
var meteredMembers = []struct {
	owners, names string
	charges       []charge
}{
	{"Element ShadowRoot", "innerHTML getHTML", serializes},
	{"Element", "outerHTML", serializes},
	{"XMLSerializer", "serializeToString", []charge{{cost.SerializedNode, nodesOfFirst}}},
	{"Node", "textContent", []charge{{cost.SearchedNode, nodesOfSelf}, {cost.AllocatedByte, sizeOfResult}}},
	{"Node", "normalize", []charge{{cost.SearchedNode, nodesOfSelf}}},
	{"Node", "isEqualNode", []charge{{cost.SerializedNode, nodesIfEqual}}},
	{"Range Selection", "toString", []charge{{cost.Character, sizeOfResult}}},
	{"EventTarget", "addEventListener removeEventListener", []charge{{cost.RuntimeCall, times(1)}}},
	{"EventTarget", "dispatchEvent", []charge{{cost.EventHop, hops}}},

	{"Window WorkerGlobalScope", "setTimeout setInterval", []charge{{cost.RuntimeCall, times(5)}}},
	{"Window WorkerGlobalScope", "atob btoa", []charge{{cost.Character, sizeOfBoth}}},
	{"Performance", "mark measure", []charge{{cost.RuntimeCall, times(15)}}},

	{"URL", "new parse canParse href= search= pathname= hash= host= hostname=", parsesURL},
	{"URLSearchParams", "new", parsesURL},
	{"URLSearchParams", "toString", []charge{{cost.JSONByte, sizeOfResult}}},
	{"TextEncoder", "encode", []charge{{cost.RuntimeCall, times(5)}, {cost.Character, sizeOfBoth}}},
	{"TextEncoder", "encodeInto", []charge{{cost.Character, sizeOfFirst}}},
	{"TextDecoder", "decode", []charge{{cost.RuntimeCall, times(1)}, {cost.AllocatedByte, sizeOfFirst}}},
	{"Blob File", "new", []charge{{cost.ProcessCall, times(1)}, {cost.JSONByte, sizeOfParts}}},
	{"Crypto", "getRandomValues", []charge{{cost.RuntimeCall, times(5)}, {cost.Character, sizeOfFirst}}},

	{canvasContexts, "getImageData", []charge{{cost.RuntimeCall, times(7)}, {cost.Character, bytesOfResult}}},
	{canvasContexts, "putImageData", []charge{{cost.Comparison, bytesOfFirst}}},
	{"HTMLCanvasElement", "toDataURL", []charge{{cost.JSONByte, bytesOfCanvas}}},
}

const canvasContexts = "CanvasRenderingContext2D OffscreenCanvasRenderingContext2D"

var (
	serializes = []charge{{cost.SerializedNode, nodesOfSelf}, {cost.Character, sizeOfResult}}
	parsesURL  = []charge{{cost.RuntimeCall, times(3)}, {cost.JSONByte, sizeOfFirst}}
)

var chargesByPath = sync.OnceValue(func() map[string][]charge {
	byPath := map[string][]charge{}
	for _, row := range meteredMembers {
		for owner := range strings.FieldsSeq(row.owners) {
			for name := range strings.FieldsSeq(row.names) {
				byPath[owner+"."+name] = row.charges
			}
		}
	}
	return byPath
})

func (p platform) Cost(path string) func(use) {
	charges := chargesByPath()[path]
	confined := p.loop.Heap != nil && isConfined(path)
	if charges == nil && !confined {
		return nil
	}
	return func(u use) {
		if confined {
			p.rt.Excuse()
		}
		for _, c := range charges {
			p.rt.Work(c.kind, c.size(u))
		}
	}
}

func times(n int) func(use) int { return func(use) int { return n } }

func sizeOfFirst(u use) int   { return u.Arg(0).Size() }
func sizeOfResult(u use) int  { return u.Result.Size() }
func sizeOfBoth(u use) int    { return u.Arg(0).Size() + u.Result.Size() }
func nodesOfSelf(u use) int   { return countNodes(u.Self.(node)) }
func nodesOfFirst(u use) int  { return countNodes(u.Arg(0).Object().Native.(node)) }
func bytesOfFirst(u use) int  { return pixelBytes(u.Arg(0)) }
func bytesOfResult(u use) int { return pixelBytes(u.Result) }

// nodesIfEqual leaves out a comparison that fails, which most do at once.
func nodesIfEqual(u use) int {
	if !u.Result.Bool() {
		return 0
	}
	return nodesOfSelf(u)
}

func countNodes(root node) int {
	n := 1
	for range root.Descendants() {
		n++
	}
	return n
}

// hops is how many targets an event has passed, apart from those beyond a shadow root.
func hops(u use) int {
	n := 1
	for target, _ := u.Self.(node); target != nil; target = target.Parent() {
		n++
	}
	return n
}

func sizeOfParts(u use) (size int) {
	for _, part := range webidl.Items(u.Arg(0)) {
		size += part.Size()
	}
	return size
}

func pixelBytes(image value) int {
	pixels, _ := image.Object().Slot("data")
	return pixels.Size()
}

func bytesOfCanvas(u use) int {
	const bytesPerPixel, longestSide = 4, 16384
	side := func(name string, fallback int) int {
		if n, ok := microsyntax.Integer(u.Self.(node).Attr(name)); ok && n >= 0 {
			return min(n, longestSide)
		}
		return fallback
	}
	return bytesPerPixel * side("width", 300) * side("height", 150)
}
