package main

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/flow"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/rendering/style"
)

// parseInput reads the text of --input-file: lines, or a flow, whose settings apply unless flags say otherwise.
func (f *pageFlags) parseInput(text string) (_ []input.Action, err error) {
	isJSON := strings.EqualFold(filepath.Ext(f.inputFile), ".json") && !hasLines(text)
	if !isJSON && !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return input.ParseLines(text)
	}
	f.flow, err = flow.Parse(text)
	if err != nil {
		return nil, err
	}
	o := &f.options
	o.Viewport = cmp.Or(f.flowViewport(), o.Viewport)
	if f.flow.Touch && !f.given("device") {
		o.Device.Pointer = loopsim.Touch
	}
	if f.flow.Latency > 0 && !f.given("latency") {
		o.Latency = f.flow.Latency
	}
	if !f.given("bandwidth") {
		o.Bandwidth = f.flow.Bandwidth
	}
	if !f.given("for") {
		for _, action := range f.flow.Actions {
			f.limit += action.At + action.Mouse.Hold
		}
	}
	return f.flow.Actions, nil
}

func hasLines(text string) bool {
	actions, _ := input.ParseLines(text)
	return len(actions) > 0
}

// flowViewport returns the flow's viewport, or zero if there is none or a flag outranks it.
func (f *pageFlags) flowViewport() style.Viewport {
	if f.flow == nil || f.given("viewport") || f.given("device") {
		return style.Viewport{}
	}
	return f.flow.Viewport
}

// flowRoute returns the path, the query and the fragment of the flow's first URL, or "".
func (f *pageFlags) flowRoute() string {
	if f.flow == nil || f.flow.URL == "" {
		return ""
	}
	url := f.flow.URL
	if strings.HasPrefix(url, "file:") {
		return url[len(fetch.WithoutQuery(url)):]
	}
	_, address, _ := strings.Cut(url, "://")
	_, route, _ := strings.Cut(address, "/")
	return "/" + strings.TrimLeft(route, "/")
}

func (s *session) noteSkippedSteps() {
	if s.flow != nil && s.flow.Skipped != nil {
		s.note("loopsim: as in the Recorder's own replay, nothing is done for " + strings.Join(s.flow.Skipped, ", "))
	}
}

func (s *session) noteEmptyInput() {
	if s.inputFile != "" && s.flow == nil && len(s.input) == len(s.inputs) {
		s.note("loopsim: --input-file " + s.inputFile + " has no input")
	}
}
