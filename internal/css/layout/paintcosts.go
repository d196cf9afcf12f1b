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
	if d.boxes+d.drawn > 0 && loop.TaskStart()-d.last > rest {
		loop.Work(cost.ColdFrame, 1)
	}
	if v.window.ForceParent == nil {
		loop.Work(cost.Frame, 1)
	}
	loop.Work(cost.PaintBox, d.boxes)
	loop.Work(cost.Raster, d.drawn)
	d.boxes = 0
	d.drawn = 0
	d.last = loop.Now()
}
