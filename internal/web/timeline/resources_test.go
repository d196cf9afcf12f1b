package timeline

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

func TestAnotherOriginShowsItsTimesOnlyIfItAllowsThat(t *testing.T) {
	const cdn = "https://cdn.example/a.js"
	opaque := Resource{
		Initiator:     fetch.Initiator{Type: "script"},
		RedirectStart: Never, RedirectEnd: Never, SecureStart: Never, RequestStart: Never, ResponseStart: Never,
		FetchStart: 1, ResponseEnd: 4,
	}
	timed := Resource{
		Initiator:     opaque.Initiator,
		RedirectStart: 1, RedirectEnd: 2, FetchStart: 2, SecureStart: 2, RequestStart: 2, ResponseStart: 3,
		ResponseEnd: 4, Redirects: 1, Protocol: "http/1.1", TransferSize: 300,
	}
	own := timed
	own.SecureStart = Never
	own.Status = 200
	own.BodySize = 7
	own.TransferSize = 307
	allowing := func(origins string) network.Header { return network.Header{"Timing-Allow-Origin": {origins}} }
	for name, test := range map[string]struct {
		response network.Response
		want     Resource
	}{
		"own origin": {network.Response{URL: fetch.Origin + "/a.js", Status: 200}, own},
		"failed":     {network.Response{URL: fetch.Origin + "/a.js", Err: errors.New("refused")}, opaque},
		"silent":     {network.Response{URL: cdn, Status: 200}, opaque},
		"others":     {network.Response{URL: cdn, Status: 200, Header: allowing("https://a.example")}, opaque},
		"listed":     {network.Response{URL: cdn, Status: 200, Header: allowing("a, " + fetch.Origin)}, timed},
		"anyone":     {network.Response{URL: cdn, Status: 200, Header: allowing("*")}, timed},
	} {
		timing := fetch.Timing{Start: 1, FinalStart: 2, Headers: 3, End: 4, Redirects: 1, Size: 7}
		timing.Initiator = opaque.Initiator
		timing.Response = &test.response
		if diff := cmp.Diff(&test.want, NewResource(timing, fetch.Origin)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestServerTiming(t *testing.T) {
	got := parseServerTiming(`miss, db;DUR=53.5;dur=1, app ; desc="a, \"b\"; dur=2" ;dur=x,,;dur=3, e;dur=NaN`)
	want := []ServerTiming{
		{Name: "miss"}, {Name: "db", Duration: 53.5}, {Name: "app", Description: `a, "b"; dur=2`}, {Name: "e"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFullBufferKeepsWhatAListenerMakesRoomFor(t *testing.T) {
	a := agent.New(agent.Options{})
	timeline := New(a.Global)
	timeline.SetResourceLimit(1)
	events := 0
	timeline.ResourceBufferFull = func() {
		events++
		timeline.SetResourceLimit(2)
	}
	entries := []*Entry{{Type: "resource"}, {Type: "resource"}, {Type: "resource"}}
	for _, e := range entries {
		timeline.Add(e)
	}
	if err := a.Run(); err != nil {
		t.Fatal(err)
	}
	if kept := len(timeline.Entries()); kept != 2 || events != 2 || entries[2].HasPendingActivity() {
		t.Errorf("%d entries were kept after %d events, want 2 after 2, and the last let go", kept, events)
	}
}
