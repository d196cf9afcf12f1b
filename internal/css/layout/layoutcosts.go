package layout

import (
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/box"
)

// payLayout charges for the layout that is owed. It returns how many boxes that lays out.
func (v *View) payLayout() (boxes int) {
	work := v.owedLayout()
	v.charge(&work)
	boxes = work.Counts[cost.LayoutBox] + work.Counts[cost.LayoutShape]
	if boxes > 0 {
		v.window.Loop.Work(cost.LayoutPass, 1)
		v.warmUp(&v.laidOutIn, cost.ColdLayout)
		v.unpainted.boxes += work.Shown
		v.rearrangements++
	}
	return boxes
}

func (v *View) charge(work *box.Work) {
	for kind, n := range &work.Counts {
		if n > 0 {
			v.window.Loop.Work(cost.Kind(kind), n)
		}
	}
}

func (v *View) owedLayout() box.Work {
	bare := v.estimate
	if bare == nil {
		return v.Boxes().TakeWork()
	}
	hadFont := bare.hasFont
	guess := bare.take()
	if !bare.outgrown && !v.tracked && !v.counting {
		return guess
	}
	// The first boxes include what estimates have paid for. They are the better count only if most of them are new.
	v.estimate = nil
	work := v.Boxes().TakeWork()
	if !hadFont {
		return work
	}
	if 2*guess.Counts[cost.BuiltBox] < work.Counts[cost.BuiltBox] {
		return guess
	}
	work.Counts[cost.FontFace] = max(work.Counts[cost.FontFace]-1, 0)
	return work
}

// startCounting has layout paid for by its boxes from now on. Those that were computed only to find paints and shifts
// are dropped, so that looking for those changes no time.
func (v *View) startCounting() {
	if !v.counting {
		v.counting = true
		v.newTree()
	}
}
