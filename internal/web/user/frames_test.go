package user_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/trace"
)

const ms = time.Millisecond

var site = fstest.MapFS{
	"form.html": {Data: []byte(`<!doctype html><body style="margin: 0">
		<input id=x style="box-sizing: border-box; display: block; width: 40px; height: 20px">
		<input id=y><p style="height: 200px">`)},
	"nest.html": {Data: []byte(`<iframe id=n src="http://third.test/form.html"></iframe>`)},
	"link.html": {Data: []byte(`<body style="margin: 0"><div id=all style="height: 150px">`)},
}

const markup = `<!doctype html><body style="margin: 0; height: 2000px">
	<style>iframe { position: absolute; left: 100px; top: 50px; border: 2px solid; padding: 3px }
		#cross, #ad { left: 450px } #deep, #ad { top: 230px } #ghost { top: 410px }</style>
	<input id=a>
	<iframe id=same src=form.html></iframe>
	<iframe id=gone src=form.html style="display: none"></iframe>
	<iframe id=cross src="http://other.test/form.html"></iframe>
	<iframe id=deep src="http://other.test/nest.html"></iframe>
	<iframe id=ad src="http://other.test/link.html" tabindex=-1></iframe>
	<iframe id=ghost src="http://other.test/form.html" style="pointer-events: none" tabindex=-1></iframe>
	<p id=host><b></b></p><b></b>`

// A scene is a loaded page with frames, and no script engine.
type scene struct {
	*window.Window

	t      *testing.T
	events []trace.Event
}

func newScene(t *testing.T) *scene {
	t.Helper()
	s := &scene{t: t}
	maps := map[string]fs.FS{"http://other.test/": site, "http://third.test/": site}
	page := &window.Page{Network: &fetch.Network{Root: site, Maps: maps}}
	a := agent.New(agent.Options{Trace: func(e trace.Event) { s.events = append(s.events, e) }})
	t.Cleanup(a.Terminate)
	s.Window = page.Open(a, fetch.Origin+"/", style.Viewport{Width: 800, Height: 600})
	if err := s.Loader.Load(markup); err != nil {
		t.Fatal(err)
	}
	s.runUntil(100 * ms)
	return s
}

func (s *scene) runUntil(at time.Duration) {
	if err := s.Agent.RunUntil(at); err != nil {
		s.t.Fatal(err)
	}
}

// do schedules actions that are separated by semicolons. One that has no time follows at once.
func (s *scene) do(actions string) {
	for line := range strings.SplitSeq(actions, "; ") {
		if line[0] > '9' {
			line = "+0ms " + line
		}
		action, err := input.Parse(line)
		if err != nil {
			s.t.Fatal(err)
		}
		s.User.Do(action)
	}
}

func (s *scene) play(actions string) {
	s.do(actions)
	s.runUntil(time.Minute)
	if undone := s.User.Undone(); len(undone) > 0 || s.User.Waiting(time.Minute) {
		s.t.Errorf("%s: the user still waits, with %q undone", actions, undone)
	}
}

func (s *scene) frame(id string) *window.Window { return window.Of(s.Document.ElementByID(id)).Window }

// log lists the failures, and the input events of some types with their documents.
func (s *scene) log(types string) string {
	var lines []string
	for _, e := range s.events {
		switch data := e.Data.(type) {
		case trace.Error:
			lines = append(lines, data.Text[strings.LastIndex(data.Text, ": ")+2:])
		case trace.Input:
			if e.Document != nil {
				data.Target = e.Document.Frame + " >> " + data.Target
			}
			if slices.Contains(strings.Fields(types), data.Type) {
				lines = append(lines, strings.ReplaceAll(data.Target, "IFRAME", ""))
			}
		}
	}
	return strings.Join(lines, ", ")
}

func TestWhereInputGoes(t *testing.T) {
	for _, c := range []struct{ actions, types, want string }{
		{"click #same >> #y", "click", "#same >> INPUT#y"},
		{"click #cross >> #y", "click", "#cross >> INPUT#y"},
		{"click #deep >> iframe >> #y", "click", "#deep >> #n >> INPUT#y"},
		{"click #ad", "click", "#ad >> DIV#all"},
		{"click #ghost >> #x", "click", "BODY"},
		{"move #cross >> #x", "mousemove", "#cross >> INPUT#x"},
		{"move #cross >> #x", "mouseover", "#cross >> INPUT#x, #cross"},
		{"move #cross >> #x; +50ms move #a", "mouseout", "#cross, #cross >> INPUT#x"},
		{"scroll #cross >> p 10", "wheel", "#cross >> P"},
		{"type #cross >> #x ab", "input", "#cross >> INPUT#x, #cross >> INPUT#x"},
		{
			"click #cross >> #x; press a; click #a; press b; click #same >> #y; press c",
			"input", "#cross >> INPUT#x, INPUT#a, #same >> INPUT#y",
		},
		{
			"click #same >> #y; press Tab; press Tab; press Tab; press Shift+Tab; press a",
			"keydown",
			"#same >> INPUT#y, #cross >> INPUT#x, #cross >> INPUT#y, #deep >> #n >> INPUT#x, " +
				"#deep >> #n >> INPUT#x, #cross >> INPUT#y",
		},
		{"expect iframe >> input 8; expect #host >> b 1; expect * >> b 2; expect #none >> b 0", "", ""},
		{"expect #cross >> input 1", "", "2 elements match, not 1"},
		{"click #gone >> #x", "click", "its frame IFRAME#gone is not rendered"},
		{"click #none >> #x", "click", `no element matches "#none"; the nearest is #gone`},
		{"click #cross >> #none", "click", "no element matches the selector; #cross matches 1 element"},
		{"click #x", "click", "no element matches the selector; " +
			"there is a match in the frame IFRAME#same, which >> leads into"},
		{"expect #cross >> role=textbox 3..", "", "2 elements match, not at least 3"},
		{"expect iframe ..2", "", "6 elements match, not at most 2"},
		{`expect #cross >> input text="a"`, "", `the text of INPUT#x is ""`},
		{"hide; click #cross >> #x", "click", "the page is hidden"},
		{"hide; show; click #cross >> #x", "click", "#cross >> INPUT#x"},
		{"wait #qqq", "", "no element matched within 30s, so the input after it was not sent"},
	} {
		s := newScene(t)
		s.play(c.actions)
		if got := s.log(c.types); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.actions, got, c.want)
		}
	}
}

func TestBusyPageDelaysOnlyItsOwnInput(t *testing.T) {
	s := newScene(t)
	s.Timers.SetTimeout(func() { s.Agent.Charge(time.Second) }, 0)
	s.play("200ms click #same >> #x; 250ms press a; 300ms click #cross >> #x; 400ms type #cross >> #y b")
	var got []string
	for _, e := range s.events {
		if data, ok := e.Data.(trace.Input); ok && (data.Type == "click" || data.Type == "keydown") {
			got = append(got, fmt.Sprintf("%d: %v at %v", data.Interaction, data.Acted, data.ProcessingStart))
		}
	}
	const want = "1: 300ms at 300ms, 2: 400ms at 400ms, 3: 200ms at 1.1s, 4: 250ms at 1.1s"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestKeysStayWhereTheyWerePressed(t *testing.T) {
	s := newScene(t)
	s.Timers.SetTimeout(func() { s.Agent.Charge(time.Second) }, 50*ms)
	s.play("110ms click #a; 200ms press a; 300ms click #cross >> #x; 400ms press b")
	if got := s.log("input"); got != "INPUT#a, #cross >> INPUT#x" {
		t.Errorf("got %s", got)
	}
}

func TestCoordinatesAreTheFrames(t *testing.T) {
	for id, want := range map[string]string{"same": "[20 10 125 65]", "cross": "[20 10 475 65]"} {
		s := newScene(t)
		var got []any
		s.frame(id).On("click", func(e *dom.Event) {
			for _, name := range []string{"clientX", "clientY", "screenX", "screenY"} {
				got = append(got, e.Fields[name])
			}
		})
		s.play("click #" + id + " >> #x")
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v", id, got)
		}
	}
}

func TestScrollGoesOnAroundAFrame(t *testing.T) {
	for _, id := range []string{"same", "cross"} {
		s := newScene(t)
		s.play(fmt.Sprintf("scroll #%s >> p 1000; scroll #%[1]s >> p 30", id))
		scrolled := func(w *window.Window) float64 { return w.View.Peek(w.View.ScrollingElement()).Scroll().Y }
		if scrolled(s.frame(id)) == 0 || scrolled(s.Window) != 30 {
			t.Errorf("%s scrolled by %v, and the page by %v", id, scrolled(s.frame(id)), scrolled(s.Window))
		}
	}
}

func TestEveryFrameIsHidden(t *testing.T) {
	s := newScene(t)
	var got []bool
	for _, w := range []*window.Window{s.Window, s.frame("same"), s.frame("cross"), s.frame("deep").Frames[0].Window} {
		w.On("visibilitychange", func(*dom.Event) { got = append(got, w.Hidden()) })
	}
	s.play("hide; +1s show")
	if fmt.Sprint(got) != "[true true true true false false false false]" {
		t.Errorf("got %v", got)
	}
}

func TestWaitSeesFrames(t *testing.T) {
	for name, change := range map[string]func(*scene){
		"a change": func(s *scene) {
			w := s.frame("ad")
			w.QueueTask(0, "change", func() { _ = w.Document.Body().SetInnerHTML("<input id=x>") })
		},
		"a navigation": func(s *scene) { s.Document.ElementByID("ad").SetAttr("src", "http://third.test/form.html") },
	} {
		s := newScene(t)
		s.Timers.SetTimeout(func() { change(s) }, time.Second)
		s.play("wait #ad >> #x; type #ad >> #x a")
		if field := s.frame("ad").Document.ElementByID("x"); elements.Value(field) != "a" || s.log("") != "" {
			t.Errorf("after %s, the field has %q: %s", name, elements.Value(field), s.log(""))
		}
	}
}

func TestFrameIsGone(t *testing.T) {
	for _, c := range []struct{ id, actions, want string }{
		{"same", "type #same >> #x abcd", "its frame's document was gone before all the text was typed"},
		{"cross", "type #cross >> #x abcd", "its frame's document was gone before all the text was typed"},
		{"cross", "click #cross >> #y", "its frame's document was gone before the button came up"},
		{"cross", "click #cross >> #y; click #cross >> #x", `came up, no element matches "#cross"`},
	} {
		s := newScene(t)
		w := s.frame(c.id)
		w.On("mousedown", func(*dom.Event) { w.Agent.Charge(time.Second) })
		s.Timers.SetTimeout(s.Document.ElementByID(c.id).Remove, 100*ms)
		s.play(c.actions)
		if got := s.log("click"); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %s", c.actions, got)
		}
	}
}

// Whatever is busy or goes away, all input is taken, and none early, and each agent takes its clicks in order.
func TestRandomInputIsTakenInOrder(t *testing.T) {
	places := []string{"#a", "#same >> #x", "#cross >> #y", "#deep >> #n >> #x", "#ad", "#ghost >> #x"}
	verbs := []string{
		"dblclick @", "drag @ 300 40",
		"click @", "click @", "move @", "scroll @ 500", "type @ k", "press Tab", "press Shift+Tab", "press a",
	}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := newScene(t)
		for _, w := range []*window.Window{s.Window, s.frame("cross"), s.frame("deep")} {
			for _, eventType := range []string{"mousedown", "keydown", "blur"} {
				w.On(eventType, func(*dom.Event) { w.Agent.Charge(time.Duration(random.IntN(3)) * 20 * ms) })
			}
		}
		doomed := s.Document.ElementByID([]string{"same", "cross", "deep"}[seed%3])
		s.Timers.SetTimeout(doomed.Remove, time.Duration(random.IntN(400))*ms)
		var actions []string
		for range 30 {
			action := strings.Replace(verbs[random.IntN(len(verbs))], "@", places[random.IntN(len(places))], 1)
			actions = append(actions, fmt.Sprintf("+%dms %s", random.IntN(3)*10, action))
		}
		s.play(strings.Join(actions, "; "))
		latest := map[int]time.Duration{}
		for _, e := range s.events {
			data, ok := e.Data.(trace.Input)
			if !ok || data.Interaction == 0 {
				continue
			}
			isClick := data.Type == "pointerdown"
			if isClick && data.Acted < latest[e.Agent] || data.ProcessingStart < data.Acted {
				t.Fatalf("seed %d: %+v came after input of %v", seed, data, latest[e.Agent])
			}
			if isClick {
				latest[e.Agent] = data.Acted
			}
		}
	}
}
