package verify

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/browser"
	"github.com/loopsim/loopsim/internal/web/mock"
)

func run(t *testing.T, name string, options loopsim.Options, lines string) *Result {
	t.Helper()
	chrome, err := browser.Find("")
	if err != nil || testing.Short() {
		t.Skip("it needs Chrome")
	}
	t.Parallel()
	actions, err := input.ParseLines(lines)
	if err != nil {
		t.Fatal(err)
	}
	options.Profile = agent.Chromium()
	options.Maps = map[string]fs.FS{"https://other.example/": os.DirFS("testdata")}
	journey := Journey{Files: os.DirFS("testdata"), Name: name, Options: options, Input: actions, Limit: time.Second}
	result, err := journey.Run(t.Context(), chrome)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantSame(t *testing.T, r *Result) {
	t.Helper()
	if r.Difference != nil {
		t.Error(r.Text(t.Name()))
	}
}

func TestMouseAndKeys(t *testing.T) {
	wantSame(t, run(t, "verbs.html", loopsim.Options{Device: loopsim.Laptop()}, `
		+0ms click role=button[name="Save all"]
		+0ms type label=Name Ada
		+0ms press Shift+Home
		+0ms fill title=Due 2025-03-01
		+0ms fill placeholder=Notes some
		+0ms paste textarea more
		+0ms expect textarea text="somemore"
		+0ms select select b
		+0ms click role=checkbox
		+0ms wait input:checked
		+0ms dblclick #pad
		+0ms drag #pad 30 5
		+0ms click #host >> text=inside
		+0ms click iframe >> role=button
		+0ms resize 700x500
		+0ms scroll 200
		+0ms hide
		+0ms show`))
}

func TestVerbsOfFlows(t *testing.T) {
	wantSame(t, run(t, "verbs.html", loopsim.Options{}, `
		+0ms change ready=[["aria/Name"]] Al
		+0ms change label=Name Bo
		+0ms until label >> input >> every={"properties":{"value":"Bo"}} 1
		+0ms change role=checkbox on
		+0ms keydown Alt
		+0ms click #pad @at=5,7 @hold=50ms
		+0ms keyup Alt
		+0ms click frame=https://other.example/frame.html >> button
		+0ms scrollto 0 120`))
}

func TestPhoneWithStorage(t *testing.T) {
	wantSame(t, run(t, "verbs.html", loopsim.Options{
		Device: loopsim.MidRangePhone(), Locale: "de-DE", TimeZone: "+05:30", URL: "?x=1",
		Storage: loopsim.Storage{Cookies: []string{"id=7"}, Local: map[string]string{"a": "b"}},
	}, "+0ms tap button\n+0ms swipe #pad 60 0"))
}

func TestFeedsPlayAndNothingElseIsReached(t *testing.T) {
	var reached atomic.Bool
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	go func() {
		_, err := listener.Accept()
		reached.CompareAndSwap(false, err == nil)
	}()
	if packets, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", listener.Addr().String()); err == nil {
		defer func() { _ = packets.Close() }()
		go func() {
			_, _, err := packets.ReadFrom(make([]byte, 1500))
			reached.CompareAndSwap(false, err == nil)
		}()
	}
	feeds := map[string]string{
		"socket.feed": "wait subscribe\nrepeat 2\n  send ${n}\n+10ms close 4000 bye",
		"events.feed": "data a\n+50ms data b",
	}
	var mocks mock.Mocks
	for _, rule := range []string{
		"wss://live.example/*=socket.feed", "/events=events.feed", "PUT https://api.example/save=201",
	} {
		m, err := mock.Parse(rule, func(name string) ([]byte, error) { return []byte(feeds[name]), nil })
		if err != nil {
			t.Fatal(err)
		}
		mocks = append(mocks, m)
	}
	route := fmt.Sprint("#", listener.Addr().(*net.TCPAddr).Port)
	wantSame(t, run(t, "network.html", loopsim.Options{Intercept: mocks.Answer, URL: route}, ""))
	if reached.Load() {
		t.Error("Chrome reached another port")
	}
}

func TestOtherWorkIsFoundBesideATiming(t *testing.T) {
	r := run(t, "other-work.html", loopsim.Options{}, "+0ms click button\n+0ms click button")
	text := r.Text("page")
	for _, want := range []string{"They part after click button", "p#out", `"1 rows in`, `"2 rows in`, `\x1b[2J`} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if len(r.Steps) != 2 {
		t.Errorf("%d steps were played, not 2", len(r.Steps))
	}
}

func TestRandomStateIsTheEngines(t *testing.T) {
	files := fstest.MapFS{"a.js": {}}
	page, err := loopsim.Load(t.Context(), files, "a.js", loopsim.Options{Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	script := "const own = Math.random();" + chanceScript + fmt.Sprintf("useRandom(%dn);", randomState(7))
	var same bool
	if err := page.Eval(script+"own === Math.random()", &same); err != nil || !same {
		t.Errorf("the script gives other numbers than the engine: %v", err)
	}
}

func TestFitScalesOnlyPricedWork(t *testing.T) {
	const ms = time.Millisecond
	click := Step{Model: Times{Work: 300 * ms, Estimated: 200 * ms}, Chrome: Times{Work: 250 * ms}}
	if cpu, _, _ := (&Result{CPU: 2, Steps: []Step{{}, click}}).Fit(); cpu != 1.5 {
		t.Errorf("the fit is %v, not 1.5", cpu)
	}
	if _, _, ok := (&Result{CPU: 20, Steps: []Step{{}, click}}).Fit(); ok {
		t.Error("10 ms of work gave a fit")
	}
}
