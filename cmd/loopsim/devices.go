package main

import (
	"fmt"
	"strings"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/sequences"
)

func deviceNames() string {
	return strings.Join(sequences.Map(loopsim.Devices(), func(d loopsim.Device) string { return d.Name }), ", ")
}

// applyDevice completes the options with the device of --device.
func (f *pageFlags) applyDevice() error {
	if f.device == "" && !f.given("device") {
		return nil
	}
	for _, d := range loopsim.Devices() {
		if strings.EqualFold(d.Name, f.device) {
			f.options = f.withDefaults(f.options, d)
			f.options.Device = d
			return nil
		}
	}
	return fmt.Errorf("--device %q: it must be one of %s", f.device, deviceNames())
}

// withDefaults takes from a device the settings whose own flags were not given.
func (f *pageFlags) withDefaults(o loopsim.Options, d loopsim.Device) loopsim.Options {
	if !f.given("viewport") {
		o.Viewport = d.Viewport
	}
	if !f.given("hz") {
		o.Hz = d.Hz
	}
	if !f.given("cpu") {
		o.CPU = d.CPU
	}
	return o
}
