package layout

import (
	"time"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/rendering"
)

// A paintDebt is what the next frame must paint.
type paintDebt struct {
	boxes int // laid out since the last paint
	drawn int // calls that drew on a canvas since then
	last  time.Duration

	restyled bool
	kept     int // the elements that painting passes, as of the last layout
}

// Drew tells the view of a call that has drawn on a canvas in the document.
func (v *View) Drew() {
	v.unpainted.drawn++
	v.window.Rendering.Need(rendering.Paint)
}

// rest is how long without a frame leaves a browser's caches cold.
const rest = 200 * time.Millisecond

// Paint charges for what the frame shows.
func (v *View) Paint() {
	loop := v.window.Loop
	d := &v.unpainted
	if v.window.ForceParent == nil {
		loop.Work(cost.Frame, 1)
	}
	if d.boxes+d.drawn == 0 && !d.restyled {
		return
	}
	if loop.TaskStart()-d.last > rest {
		loop.Work(cost.ColdFrame, 1)
	}
	if d.boxes > 0 {
		d.kept = v.countKept()
	}
	if d.kept < maxKept {
		d.boxes = min(d.boxes, 2*d.kept) // an element and a text each: the others have gone again
	}
	loop.Work(cost.PaintedFrame, 1)
	loop.Work(cost.PaintBox, d.boxes)
	loop.Work(cost.KeptBox, d.kept)
	loop.Work(cost.Raster, d.drawn)
	*d = paintDebt{last: loop.Now(), kept: d.kept}
}

// maxKept stands for Chromium's cull rectangle, outside which it paints nothing.
const maxKept = 2000

func (v *View) countKept() (count int) {
	for n := range v.window.Document.ShadowIncluding() {
		if count == maxKept {
			break
		}
		if n.IsElement() {
			count++
		}
	}
	return count
}
