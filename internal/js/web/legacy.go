package web

import (
	"cmp"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// declareLegacy declares Chromium's older names for what the model has, and members whose values follow from what it
// never does. Common libraries read these.
func declareLegacy(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		// The model's own are taken, so that a page that has patched one does not see a call twice.
		for _, name := range []string{"RequestAnimationFrame", "CancelAnimationFrame"} {
			c.r.rt.Global().Define("webkit"+name, c.r.rt.Global().Get(strings.ToLower(name[:1])+name[1:]), engine.Plain)
		}
		c.r.DefineLazily("WebKitMutationObserver", 0, func() value {
			return c.r.Interface("MutationObserver").Function
		})
	})
	extend(s, "Document", func(c class[node]) {
		c.Fixed(dict{
			{"prerendering", false}, {"wasDiscarded", false},
			{"webkitFullscreenElement", nil}, {"pictureInPictureElement", nil},
		})
		c.Get("webkitHidden", func(d node) any { return c.r.ToJS(d).Get("hidden") })
		c.Get("webkitVisibilityState", func(d node) any { return c.r.ToJS(d).Get("visibilityState") })
	})
	extend(s, "Element", func(c class[node]) { c.Fixed(dict{{"currentCSSZoom", 1}}) })
	extend(s, "Performance", func(c class[*performance]) {
		// Chromium gives most pages a rounded figure, which it renews only every 20 minutes.
		c.Get("memory", func(*performance) any {
			const size = 10_000_000
			return dict{{"totalJSHeapSize", size}, {"usedJSHeapSize", size}, {"jsHeapSizeLimit", c.r.MemoryLimit}}
		})
	})
	extend(s, "MouseEvent", func(c class[*event]) {
		for _, name := range []string{"fromElement", "toElement"} {
			c.Get(name, func(e *event) any {
				leaves := strings.HasSuffix(e.Type, "out") || strings.HasSuffix(e.Type, "leave")
				if leaves == (name == "fromElement") {
					return e.object.Value().Get("target")
				}
				return e.object.Value().Get("relatedTarget")
			})
		}
	})
	extend(s, "WheelEvent", func(c class[*event]) {
		// The user's event is one notch of the wheel, which counts 120 the other way. A script's repeats its delta.
		delta := func(e *event, name string) int {
			pixels := e.object.Value().Get(name).Float()
			if e.Trusted {
				return 120 * cmp.Compare(0, pixels)
			}
			return int(pixels)
		}
		c.Get("wheelDeltaX", func(e *event) any { return delta(e, "deltaX") })
		c.Get("wheelDeltaY", func(e *event) any { return delta(e, "deltaY") })
		c.Get("wheelDelta", func(e *event) any { return cmp.Or(delta(e, "deltaY"), delta(e, "deltaX")) })
	})
}
