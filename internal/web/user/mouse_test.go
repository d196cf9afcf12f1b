package user_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/user"
	"github.com/loopsim/loopsim/trace"
)

func sceneOf(t *testing.T, body string) *scene {
	t.Helper()
	s := newScene(t)
	if err := s.Document.Body().SetInnerHTML(body); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *scene) inputGaps() string {
	var lines []string
	for _, e := range s.events {
		if gap, ok := e.Data.(trace.Gap); ok {
			lines = append(lines, fmt.Sprint(gap))
		}
	}
	return strings.Join(lines, "\n")
}

func TestWhatAClickHits(t *testing.T) {
	const cover = `<div id=cover style="position: fixed; inset: 0"></div>`
	for _, c := range []struct{ body, clicked, gap string }{
		{`<button id=a>a</button>` + cover, "DIV#cover", "went to DIV#cover, which covers its element"},
		{`<style>#a:not(:hover) + div:not(:hover) { display: none }</style><button id=a>a</button>` + cover,
			"DIV#cover", "which covers its element"},
		{`<div id=a><button style="width: 100%">a</button></div>`, "BUTTON", ""},
		{`<div id=a style="display: contents"><button>a</button></div>`, "BUTTON", ""},
		{`<div id=a></div>`, "BODY", "has no area"},
		{`<button id=a style="pointer-events: none">a</button>`, "BODY", "pointer-events: none"},
		{`<button id=a style="position: fixed; left: -500px">a</button>`, "HTML", "out of reach"},
		{`<div style="height: 50px; overflow: auto"><p style="height: 900px"></p><button id=a>a</button></div>`,
			"BUTTON#a", ""},
		{`<img usemap=#m style="display:block; width:90px; height:90px"><map name=m><area id=a coords=0,0,9,9></map>`,
			"AREA#a", ""},
		{`<p style="width: 200px; text-indent: 170px"><a id=a>one two</a></p>`, "A#a", ""},
	} {
		s := sceneOf(t, c.body)
		s.play("click #a")
		gaps := s.inputGaps()
		if got := s.log("click"); got != c.clicked || !strings.Contains(gaps, c.gap) || c.gap == "" && gaps != "" {
			t.Errorf("%s: the click went to %s, with the gaps %q", c.body, got, gaps)
		}
	}
}

func TestDragMovesOnceAFrame(t *testing.T) {
	s := sceneOf(t, `<button id=a>a</button>`)
	var frames []int
	s.On("pointermove", func(e *dom.Event) {
		if e.Fields["buttons"] == 1 {
			frames = append(frames, s.Agent.Rendering.Frames())
		}
	})
	s.play("205ms drag #a 100 0")
	if len(frames) != 10 || len(slices.Compact(slices.Clone(frames))) != 10 {
		t.Errorf("the moves came in the frames %v", frames)
	}
}

func TestBusyPageGetsADragInOrder(t *testing.T) {
	s := sceneOf(t, `<button id=a>a</button>`)
	s.Timers.SetTimeout(func() { s.Agent.Charge(time.Second) }, 0)
	var got []string
	for _, eventType := range []string{"pointerdown", "pointerup"} {
		s.On(eventType, func(*dom.Event) { got = append(got, eventType) })
	}
	s.On("pointermove", func(e *dom.Event) {
		coalesced := e.Fields["coalescedEvents"].(func() any)().([]any)
		got = append(got, fmt.Sprintf("%d by %v", len(coalesced), e.Fields["movementX"]))
	})
	s.play("200ms drag #a 100 0")
	if want := "1 by 0, pointerdown, 10 by 100, pointerup"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestDragEndsInView(t *testing.T) {
	s := sceneOf(t, `<button id=a>a</button><p id=b style="margin-top: 1000px">b`)
	s.play("drag #a onto #b")
	if got := s.log("pointerdown"); got != "it is out of view" {
		t.Errorf("got %s", got)
	}
}

func TestActivation(t *testing.T) {
	s := newScene(t)
	state := func() string {
		var all []any
		for _, d := range []*dom.Document{s.Document, s.frame("same").Document, s.frame("cross").Document} {
			sticky, transient := user.Activation(d)
			all = append(all, sticky, transient)
		}
		return fmt.Sprint(all)
	}
	s.do("200ms press Escape; 400ms click #a")
	for _, c := range []struct {
		at   time.Duration
		want string
	}{
		{300 * ms, "[false false false false false false]"},
		{5300 * ms, "[true true true true false false]"},
		{5500 * ms, "[true false true false false false]"},
	} {
		s.runUntil(c.at)
		if got := state(); got != c.want {
			t.Errorf("at %v: got %s", c.at, got)
		}
	}
}
