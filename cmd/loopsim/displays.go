package main

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/loopsim/loopsim/rendering/display"
)

const displayUsage = "a `screen` in place of --hz, such as 48-144, 60+cap30 or 60+vsync8ms"

// parseDisplay returns the display of --display, or nil if there is none.
func parseDisplay(text string, hasHz bool) (display.Display, error) {
	if text == "" {
		return nil, nil
	}
	if hasHz {
		return nil, errors.New("--display has a rate of its own, so it cannot go with --hz")
	}
	d, err := display.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("--display %q: %w", text, err)
	}
	return d, nil
}

// applyDisplay completes the options with the display of --display. Reports give its highest rate as their Hz.
func (f *pageFlags) applyDisplay() (err error) {
	o := &f.options
	o.Display, err = parseDisplay(f.display, f.given("hz"))
	if o.Display != nil {
		o.Hz = math.Round(100*float64(time.Second)/float64(o.Display.Interval())) / 100
	}
	return err
}
