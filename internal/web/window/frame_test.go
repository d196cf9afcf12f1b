package window_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/tasksources"
)

// open loads a page that has no scripts, and runs it until it is idle.
func open(t *testing.T, profile agent.Profile, markup string) (*window.Window, error) {
	t.Helper()
	files := fstest.MapFS{
		"child.html": {Data: []byte("<p>child")},
		"self.html":  {Data: []byte(`<iframe src="self.html"></iframe>`)},
		"outer.html": {Data: []byte(`<iframe src="child.html"></iframe>`)},
	}
	network := &fetch.Network{Root: files, Maps: map[string]fs.FS{"https://ads.example/": files}}
	page := &window.Page{Network: network, MaxFrames: 40}
	a := agent.New(agent.Options{Profile: profile})
	t.Cleanup(a.Terminate)
	w := page.Open(a, fetch.Origin+"/", style.Viewport{Width: 800, Height: 600})
	if err := w.Loader.Load(markup); err != nil {
		t.Fatal(err)
	}
	return w, a.Run()
}

// outline describes the frames inside a window: each one's origin, whether it has an agent of its own, and its frames.
func outline(w *window.Window) string {
	var parts []string
	for _, f := range w.Frames {
		where := "remote"
		if f.IsLocal() {
			where = "local"
		}
		parts = append(parts, fmt.Sprintf("%s %s [%s]", where, f.Window.Origin, outline(f.Window)))
	}
	return strings.Join(parts, ", ")
}

func TestAFrameSharesItsParentsAgentOnlyIfItHasItsOrigin(t *testing.T) {
	for attributes, want := range map[string]string{
		``:                           "local http://localhost []",
		`src="child.html"`:           "local http://localhost []",
		`src="missing.html"`:         "local http://localhost []",
		`srcdoc="<iframe></iframe>"`: "local http://localhost [local http://localhost []]",
		`src="self.html"`:            "local http://localhost [local http://localhost [local http://localhost []]]",
		`src="data:text/html,x"`:     "remote null []",
		`src="child.html" sandbox`:   "remote null []",
		`src="child.html" sandbox="ALLOW-SAME-ORIGIN"`: "local http://localhost []",
		`src="https://ads.example/outer.html"`:         "remote https://ads.example [local https://ads.example []]",
		`src="https://unmapped.example/"`:              "remote null []",
	} {
		for _, profile := range []agent.Profile{agent.Spec(), agent.Chromium()} {
			w, err := open(t, profile, "<iframe "+attributes+"></iframe>")
			if got := outline(w); err != nil || got != want || !w.Loader.Showing() {
				t.Errorf(
					"%s, %s: got %q, loaded %v, %v; want %q", profile.Name, attributes, got, w.Loader.Showing(), err,
					want,
				)
			}
		}
	}
}

func TestRemovingAFrameDropsAllItsWork(t *testing.T) {
	for _, src := range []string{"outer.html", "https://ads.example/outer.html"} {
		w, _ := open(t, agent.Chromium(), `<iframe id="f" src="`+src+`"></iframe>`)
		outer := w.Frames[0].Window
		never := func() { t.Errorf("%s: a callback of a removed frame ran", src) }
		for _, inside := range []*window.Window{outer, outer.Frames[0].Window} {
			inside.Timers.SetInterval(never, time.Second)
			inside.QueueTask(tasksources.Networking, "task", never)
			inside.QueueAt(time.Hour, tasksources.Networking, tasksources.Task{Run: never})
			inside.Rendering.RequestAnimationFrame(func(time.Duration) { never() })
			inside.RequestIdleCallback(func(tasksources.IdleDeadline) { never() }, time.Second)
		}
		w.Document.ElementByID("f").Remove()
		if err := w.Agent.Run(); err != nil || w.Agent.Now() > time.Second || !outer.Frame.Removed() {
			t.Errorf("%s: the page ran until %v: %v", src, w.Agent.Now(), err)
		}
	}
}

func TestFramesAreRenderedInTheProfilesOrder(t *testing.T) {
	for name, c := range map[string]struct {
		profile agent.Profile
		want    []string
	}{
		"tree order":        {agent.Spec(), []string{"IFRAME#second", "IFRAME#first"}},
		"order of creation": {agent.Chromium(), []string{"IFRAME#first", "IFRAME#second"}},
	} {
		w, _ := open(t, c.profile, `<div id="above"></div><iframe id="first"></iframe>`)
		_ = w.Document.ElementByID("above").SetInnerHTML(`<iframe id="second"></iframe>`)
		var got []string
		for _, f := range w.Frames {
			f.Window.Rendering.RequestAnimationFrame(func(time.Duration) { got = append(got, f.Window.Label.Frame) })
		}
		_ = w.Agent.Run()
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestTooManyFramesStopThePage(t *testing.T) {
	deep := ""
	for range window.MaxDepth + 1 {
		deep = `<iframe srcdoc="` + strings.NewReplacer("&", "&amp;", `"`, "&quot;").Replace(deep) + `"></iframe>`
	}
	for markup, want := range map[string]string{
		strings.Repeat("<iframe></iframe>", 41): "too many frames: over 40 are in the page",
		deep:                                    "too many frames: they nest over 32 deep",
	} {
		_, err := open(t, agent.Chromium(), markup)
		if limit, ok := errors.AsType[*core.LimitError](err); !ok || limit.Reason() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
