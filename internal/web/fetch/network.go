// Package fetch answers a page's requests from files. It opens no socket.
//
// Time never moves here. A response arrives as a task on the networking task
// source, a fixed latency after its request, and later if its body must share a link.
package fetch

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Origin is where the root is served.
const Origin = "http://localhost"

// MinBandwidth is the least that a [Network] has, in bits a second.
const MinBandwidth = 1000

// A Network is all that a page can reach. The zero value has nothing in it.
type Network struct {
	Root    fs.FS            // served at [Origin]
	Maps    map[string]fs.FS // stand-ins, by the prefix of the URLs that they answer
	Latency time.Duration    // of a round trip
	// Bandwidth, if positive, is how many bits a second the bodies of all responses share.
	Bandwidth int64
	// Intercept, if set, is asked first. It returns nil to pass. A failure that it returns is no gap.
	Intercept func(network.Request) *network.Response
	Cookies   Cookies // may be nil
	// Recordings answer, in order, what no folder has.
	Recordings []Recording
	// Site is the origin of a page that comes from a recording, and so is not at [Origin].
	Site string

	// Answered, if set, is shown each response as soon as it is known, which is before it has arrived.
	Answered func(*network.Response)
	// Timed, if set, is told of each request that has an initiator, once it is over.
	Timed func(*agent.Global, Timing)

	// MaxRequests, if positive, stops an agent that has more in flight.
	MaxRequests int

	link      link
	inFlight  int
	blobs     map[string]network.Response
	blobCount int
	beacons   []beacon
	offers    map[offer]*Transfer

	permits    map[string]permit
	permitsEnd time.Duration // when the last of them is forgotten
}

// Cookies is a page's cookies, as its requests see them.
type Cookies interface {
	// Header returns the value of the Cookie header for a URL, or "".
	Header(url string) string
	// Receive stores the cookie of one Set-Cookie header.
	Receive(url, line string)
}

// Options are the parts of a request that no server sees. The zero value suits a script, an image or a frame.
type Options struct {
	Redirect    string // "error" or "manual", or else redirects are followed
	Credentials string // "omit" or "same-origin", or else cookies go with each request
	Origin      string // that of the client, for "same-origin"
	CORS        bool   // a script will read the response, so another origin must allow that
	Initiator   Initiator
	// Source is that of the response's tasks, if not networking.
	Source tasksources.Source
	// Timeout, if positive, is the longest that [Network.Wait] blocks.
	Timeout time.Duration
}

// Fetch passes the whole response to done in a later task of g. Calling cancel before then withdraws it.
func (n *Network) Fetch(g *agent.Global, request network.Request, done func(*network.Response)) (cancel func()) {
	if g.Discarded() {
		return func() {}
	}
	t := n.start(g, request, Options{})
	t.gather()
	return t.awaitWhole(func() {
		charge(g, request.URL, cost.Resource)
		done(t.Response)
	})
}

// Open passes the response to head in a later task of g, before its body. Calling cancel before then withdraws it.
//
// https://fetch.spec.whatwg.org/#concept-fetch
func (n *Network) Open(g *agent.Global, request network.Request, o Options, head func(*Transfer)) (cancel func()) {
	if g.Discarded() {
		return func() {}
	}
	charge(g, request.URL, cost.Request)
	t := n.start(g, request, o)
	t.checkPolicy()
	t.mayBeSlow()
	return t.await(0, func(time.Duration) {
		t.downloadAhead()
		charge(g, request.URL, cost.Response)
		head(t)
		if g.Loop.FirstRelease {
			t.deliverWithHeaders()
		}
	})
}

// Wait returns the whole response after blocking g for as long as it takes.
func (n *Network) Wait(g *agent.Global, request network.Request, o Options) *network.Response {
	charge(g, request.URL, cost.Request)
	t := n.start(g, request, o)
	t.gather()
	t.reserve()
	g.Loop.Charge(min(t.wait, cmp.Or(o.Timeout, core.Forever)))
	t.storeCookies()
	t.reportIfWhole()
	return t.Response
}

// Get returns the whole response at once, with all the time that it would take as its delay.
func (n *Network) Get(request network.Request) *network.Response {
	t := n.follow(request, Options{})
	t.gather()
	t.storeCookies()
	t.Response.Delay = t.wait
	return t.Response
}

// Answer returns the response to one request as a server would give it: no redirect is followed, and no chunk read.
func (n *Network) Answer(request network.Request) *network.Response {
	t := &Transfer{network: n, request: request}
	t.exchange()
	return t.Response
}

func (n *Network) start(g *agent.Global, request network.Request, o Options) *Transfer {
	const toil = 40 * time.Microsecond
	g.Loop.Toil(toil)
	t := n.takeOffer(g, request, o)
	if t == nil {
		t = n.send(request, o, g.Loop.Now())
	}
	t.global = g
	t.started = g.Loop.Now()
	t.site = g.Loop.Site()
	if n.Answered != nil {
		n.Answered(t.Response)
	}
	t.doubtFailure()
	for _, gap := range t.gaps {
		g.Loop.Gap(gap.Name, gap.Text)
	}
	return t
}

// send is [Network.follow] for a request that may need a preflight first.
func (n *Network) send(request network.Request, o Options, now time.Duration) (t *Transfer) {
	wait, refusal := n.preflight(request, o, now)
	if refusal == nil {
		t = n.follow(request, o)
	} else {
		t = n.newTransfer(request, o)
		t.Response = &network.Response{URL: t.name, Err: refusal}
	}
	t.wait = eventloop.Add(t.wait, wait)
	t.timing.Headers = t.wait
	return t
}

func (n *Network) newTransfer(request network.Request, o Options) *Transfer {
	request.Method = cmp.Or(request.Method, "GET")
	timing := Timing{URL: request.URL}
	request.URL, _, _ = strings.Cut(request.URL, "#")
	return &Transfer{network: n, options: o, request: request, name: request.URL, timing: timing}
}

// doubtFailure makes a gap of a failure that matters and that nobody has asked for.
func (t *Transfer) doubtFailure() {
	if err := t.Response.Failure(); err != nil && !t.intercepted && (!t.request.Quiet || t.missesImage()) {
		t.doubt("failed: " + err.Error())
	}
}

// checkPolicy is for a script's own request. One that a recording has as blocked has failed here too.
func (t *Transfer) checkPolicy() {
	if t.Response.Err == nil {
		csp.Check(t.global, csp.Use{Kind: csp.Connection, URL: t.name})
	}
}

// mayBeSlow lets a chooser make the server take far longer than any task is late.
func (t *Transfer) mayBeSlow() {
	loop := t.global.Loop
	if loop.Chooser == nil || !isRemote(t.request.URL) {
		return
	}
	usual := eventloop.Add(t.wait, loop.Jitter)
	slowness := core.Slowness(loop.Jitter)
	name := "the response from " + Short(t.name)
	slow := loop.Choose(core.SlowResponse, []core.Candidate{
		{Label: name + " comes as usual", Site: t.site, Delay: usual},
		{Label: name + " takes " + slowness.String() + " longer", Site: t.site, Delay: eventloop.Add(usual, slowness)},
	})
	if slow == 1 {
		t.wait = eventloop.Add(t.wait, slowness)
		t.timing.Headers = t.wait
	}
}

// doubt makes a gap of something about the latest request.
func (t *Transfer) doubt(predicate string) {
	name := Short(t.request.URL)
	gap := trace.Gap{Name: "request:" + name, Text: t.request.Method + " " + name + " " + predicate}
	if t.global == nil {
		t.gaps = append(t.gaps, gap)
	} else {
		t.global.Loop.Gap(gap.Name, gap.Text)
	}
}

// charge is for the work of talking to the browser's network process, which a data: or a blob: URL does not need.
func charge(g *agent.Global, url string, kind cost.Kind) {
	if isRemote(url) {
		g.Loop.Work(kind, 1)
	}
}

// awaitWhole runs arrived in the task in which a gathered response has come with all of its body.
func (t *Transfer) awaitWhole(arrived func()) (cancel func()) {
	return t.await(len(t.Response.Body), func(at time.Duration) {
		t.wait = at - t.started
		t.reportIfWhole()
		arrived()
	})
}

// isConfined reports whether the response's task does no more than resolve the promise of a fetch().
func (t *Transfer) isConfined() bool {
	return t.options.Initiator.Type == "fetch" && t.network.Bandwidth == 0 && t.Response.Next == nil &&
		t.Response.Header.Get("set-cookie") == ""
}

// await runs arrived in a task, once the headers and so many bytes have come. It is told when that was.
func (t *Transfer) await(size int, arrived func(at time.Duration)) (cancel func()) {
	g := t.global
	var over bool
	var arrival *eventloop.Alarm
	var body *payload
	var land func()
	cancel = func() {
		if !over {
			over = true
			g.Loop.CancelAlarm(arrival)
			body.stop(g.Loop.Now())
			land()
		}
	}
	task := tasksources.Task{Name: "response from " + Short(t.name), Unordered: true, Cancelled: &over}
	task.Document = g.Document
	task.Confined = t.isConfined()
	task.Run = func() {
		cancel()
		t.storeCookies()
		arrived(arrival.At())
	}
	arrival = g.Agent.Tasks.Queue(t.source()).PushAt(eventloop.Add(t.started, t.wait), task)
	body = t.carry(size, arrival)
	land = t.network.fly(g, cancel)
	return cancel
}

const requestLimit core.Limit = "too many requests: over %v are in flight"

// fly counts a request as in flight until land is called. If g is discarded first, cancel is called.
func (n *Network) fly(g *agent.Global, cancel func()) (land func()) {
	n.inFlight++
	if n.MaxRequests > 0 && n.inFlight > n.MaxRequests {
		g.Loop.Exceed(requestLimit, n.MaxRequests, g.Loop.Site())
	}
	forget := g.OnDiscard(cancel)
	return func() {
		n.inFlight--
		forget()
	}
}

// exchange sends the transfer's request, and takes its response.
func (t *Transfer) exchange() {
	n := t.network
	request := t.request
	if t.hasCredentials() {
		if cookies := n.Cookies.Header(asHTTP(request.URL)); cookies != "" {
			request.Header = network.Header{"cookie": {cookies}}
			maps.Copy(request.Header, t.request.Header)
		}
	}
	var response *network.Response
	if n.Intercept != nil {
		response = n.Intercept(request)
	}
	t.intercepted = response != nil
	if t.intercepted {
		response = new(*response) // it is the program's, which may give it again
	} else {
		response = new(n.answer(request))
		if n.Recordings != nil && isRemote(request.URL) && response.Failure() != nil {
			response = t.replay(request)
		}
	}
	response.URL = request.URL
	response.Type = cmp.Or(response.Type, response.Header.Get("content-type"))
	t.Response = response
	t.ratio = ratio{}
	if isRemote(request.URL) && response.Next == nil {
		t.ratio = ratio{n.EncodedSize(response), len(response.Body)}
	}
	t.timing.FinalStart = t.wait
	t.wait = eventloop.Add(t.wait, max(response.Delay, 0))
	if isRemote(request.URL) {
		t.wait = eventloop.Add(t.wait, n.Latency)
	}
	t.timing.Headers = t.wait
	t.checkCORS()
}

func (n *Network) answer(request network.Request) network.Response {
	if data, ok := strings.CutPrefix(request.URL, "data:"); ok {
		return fromDataURL(data)
	}
	if blob, ok := n.blobs[request.URL]; ok {
		if cmp.Or(request.Method, "GET") != "GET" {
			return network.Response{Err: errors.New("a blob: URL answers only GET")}
		}
		return blob
	}
	if isSocket(request.URL) {
		return network.Response{Err: errors.New("no mock answers this WebSocket")}
	}
	return n.fromFolders(request)
}

func (t *Transfer) hasCredentials() bool {
	if t.network.Cookies == nil || !isRemote(t.request.URL) || t.options.Credentials == "omit" {
		return false
	}
	return t.options.Credentials != "same-origin" || OriginOf(t.request.URL) == t.options.Origin
}

func (t *Transfer) storeCookies() {
	if t.hasCredentials() {
		for _, line := range t.Response.Header.Values("set-cookie") {
			t.network.Cookies.Receive(asHTTP(t.request.URL), line)
		}
	}
}
