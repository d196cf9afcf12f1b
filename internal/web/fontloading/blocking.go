package fontloading

import (
	"time"

	"github.com/loopsim/loopsim/internal/eventloop"
)

// block keeps the face's text from being painted until it has loaded, or for as long as its font-display allows.
//
// https://drafts.csswg.org/css-fonts-4/#font-display-timeline
func (f *Face) block() {
	period := 3 * time.Second
	switch f.Descriptors.Get("font-display") {
	case "swap":
		return
	case "fallback", "optional":
		period = 100 * time.Millisecond
	}
	f.face.Blocks = true
	f.blockEnd = eventloop.Alarm{Name: "font " + f.face.Family, Ring: func() {
		f.face.Blocks = false
		for _, s := range f.sets {
			s.changed()
		}
	}}
	loop := f.home.global.Loop
	loop.SetAlarm(&f.blockEnd, loop.Now()+period)
}

func (f *Face) unblock() {
	f.face.Blocks = false
	f.home.global.Loop.CancelAlarm(&f.blockEnd)
}
