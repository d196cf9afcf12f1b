package loopsim

import (
	"cmp"

	"github.com/loopsim/loopsim/rendering/style"
)

// A Device is what a page runs on. A field that is zero has the default of the [Options] field of its name.
type Device struct {
	Name     string
	Viewport style.Viewport
	Hz       float64
	CPU      float64
	Pointer  Pointer
}

// A Pointer is what the user points with. With the zero value, a page is told of none, as in a headless browser.
type Pointer string

// The pointers, each named by its value of the media feature.
const (
	// Mouse can hover.
	Mouse Pointer = "fine"
	// Touch is the screen of a phone or a tablet. It takes taps and swipes, and follows the page's viewport meta tag.
	Touch Pointer = "coarse"
)

// The sizes are those that Playwright emulates, and the slowdowns are Lighthouse's; docs/devices.md has more.

// LowEndPhone returns a phone that is small and very slow.
func LowEndPhone() Device {
	return Device{"low-end-phone", style.Viewport{Width: 360, Height: 640}, 60, 10, Touch}
}

// MidRangePhone returns a typical phone.
func MidRangePhone() Device {
	return Device{"mid-range-phone", style.Viewport{Width: 412, Height: 839}, 60, 4, Touch}
}

// HighEndPhone returns a quick phone, whose display leaves half the time for a frame.
func HighEndPhone() Device {
	return Device{"high-end-phone", style.Viewport{Width: 412, Height: 839}, 120, 2, Touch}
}

// Tablet returns one that is held upright.
func Tablet() Device { return Device{"tablet", style.Viewport{Width: 712, Height: 1138}, 60, 2, Touch} }

// Laptop returns the reference machine, with a larger window and a mouse.
func Laptop() Device { return Device{"laptop", style.Viewport{Width: 1280, Height: 720}, 60, 1, Mouse} }

// Devices returns all that have names.
func Devices() []Device {
	return []Device{LowEndPhone(), MidRangePhone(), HighEndPhone(), Tablet(), Laptop()}
}

// onDevice fills in what the options leave to their device.
func (o Options) onDevice() Options {
	o.Viewport = cmp.Or(o.Viewport, o.Device.Viewport)
	o.Hz = cmp.Or(o.Hz, o.Device.Hz)
	o.CPU = cmp.Or(o.CPU, o.Device.CPU)
	return o
}
