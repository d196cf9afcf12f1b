package browser

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"sync"
	"time"
)

// The most that the browser keeps of one body, and of all.
const (
	maxBody   = 64 << 20
	maxBodies = 512 << 20
)

// Traffic is the requests of a page, as the events of the Network domain tell them. Those of different names may be
// heard in any order, so they are only kept here, and [Traffic.Entries] puts them together.
//
// https://chromedevtools.github.io/devtools-protocol/tot/Network/
type Traffic struct {
	mutex    sync.Mutex
	requests map[string]*exchange
	changed  time.Time
}

// An exchange is all that was heard of one request.
type exchange struct {
	hops                    []networkEvent // one for the request, and one for each redirect
	sent, received          []headers      // for each hop, with the cookies
	response, end           *networkEvent
	body                    *[]byte
	chunks                  []byte // of an event stream, whose body the browser does not keep
	socketURL               string
	messagesIn, messagesOut []networkEvent
}

type headers map[string]string

// A networkEvent has the fields of all the events that are heard.
type networkEvent struct {
	RequestID, Type, URL       string
	Timestamp, WallTime        float64 // in seconds
	Request                    request
	Response, RedirectResponse *response
	Headers                    headers
	ErrorText                  string
	EncodedDataLength          float64
	EventName, EventID, Data   string
}

type request struct {
	URL, Method, PostData string
	Headers               headers
}

type response struct {
	Status                         int
	StatusText, MIMEType, Protocol string
	Headers                        headers
	Timing                         *struct{ RequestTime, SendEnd, ReceiveHeadersEnd float64 }
	Opcode                         int // of a WebSocket's message
	PayloadData                    string
}

func (t *Traffic) hear(s session) {
	keep := func(name string, add func(*exchange, networkEvent)) {
		on(s, "Network."+name, func(e networkEvent) { t.update(e.RequestID, func(x *exchange) { add(x, e) }) })
	}
	addHop := func(x *exchange, e networkEvent) { x.hops = append(x.hops, e) }
	setResponse := func(x *exchange, e networkEvent) { x.response = &e }
	keep("requestWillBeSent", addHop)
	keep("requestWillBeSentExtraInfo", func(x *exchange, e networkEvent) { x.sent = append(x.sent, e.Headers) })
	keep("responseReceived", setResponse)
	keep("responseReceivedExtraInfo", func(x *exchange, e networkEvent) { x.received = append(x.received, e.Headers) })
	keep("loadingFailed", func(x *exchange, e networkEvent) { x.end = &e })
	keep("eventSourceMessageReceived", func(x *exchange, e networkEvent) { x.chunks = appendEvent(x.chunks, e) })
	keep("webSocketCreated", func(x *exchange, e networkEvent) { x.socketURL = e.URL })
	keep("webSocketWillSendHandshakeRequest", addHop)
	keep("webSocketHandshakeResponseReceived", setResponse)
	keep("webSocketFrameReceived", func(x *exchange, e networkEvent) { x.messagesIn = append(x.messagesIn, e) })
	keep("webSocketFrameSent", func(x *exchange, e networkEvent) { x.messagesOut = append(x.messagesOut, e) })
	on(s, "Network.loadingFinished", func(e networkEvent) {
		body := bodyOf(s, e.RequestID) // now, since a navigation discards it
		t.update(e.RequestID, func(x *exchange) {
			x.end = &e
			x.body = body
		})
	})
	// What came from the cache would have no timings, and a 304 no body.
	_ = s.send("Network.enable", object{"maxResourceBufferSize": maxBody, "maxTotalBufferSize": maxBodies})
	_ = s.send("Network.setCacheDisabled", object{"cacheDisabled": true})
	_ = s.send("Network.setBypassServiceWorker", object{"bypass": true})
}

func (t *Traffic) update(id string, change func(*exchange)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.requests == nil {
		t.requests = map[string]*exchange{}
	}
	t.requests[id] = cmp.Or(t.requests[id], &exchange{})
	change(t.requests[id])
	t.changed = time.Now()
}

// bodyOf returns the body of a response, or nil if the browser no longer has it.
func bodyOf(s session, id string) *[]byte {
	var result struct {
		Body          string
		Base64Encoded bool
	}
	if s.call("Network.getResponseBody", object{"requestId": id}, &result) != nil {
		return nil
	}
	if !result.Base64Encoded {
		return new([]byte(result.Body))
	}
	body, _ := base64.StdEncoding.DecodeString(result.Body)
	return &body
}

// IsQuiet reports whether nothing has been heard for a while, and no request is in flight but those that never end.
func (t *Traffic) IsQuiet(while time.Duration) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	inFlight := func(x *exchange) bool {
		return x.end == nil && x.socketURL == "" && len(x.hops) > 0 && isRemote(x.hops[0].Request.URL) &&
			x.hops[0].Type != "EventSource"
	}
	return time.Since(t.changed) >= while && !slices.ContainsFunc(slices.Collect(maps.Values(t.requests)), inFlight)
}
