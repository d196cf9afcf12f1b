package browser

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/har"
)

// Entries returns the requests so far in the order of their starts, with their credentials only if so asked.
func (t *Traffic) Entries(withCredentials bool) (entries []har.Entry) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, id := range slices.Sorted(maps.Keys(t.requests)) {
		x := t.requests[id]
		for i := range x.hops {
			if entry := x.entry(i); isRemote(entry.Request.URL) {
				entries = append(entries, entry)
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b har.Entry) int { return a.Started.Compare(b.Started) })
	if !withCredentials {
		for i := range entries {
			dropCredentials(&entries[i])
		}
	}
	return entries
}

func isRemote(address string) bool {
	return strings.HasPrefix(address, "http") || strings.HasPrefix(address, "ws")
}

func (x *exchange) entry(hop int) har.Entry {
	start := x.hops[hop]
	entry := har.Entry{
		Started:      time.UnixMicro(int64(start.WallTime * 1e6)).UTC(),
		ResourceType: strings.ToLower(cmp.Or(start.Type, "websocket")),
		Request:      x.request(hop),
		Response:     har.Response{HeadersSize: -1, BodySize: -1, Content: har.Content{Size: -1}},
		Timings:      har.Timings{Blocked: -1, DNS: -1, Connect: -1, SSL: -1},
	}
	var answer *response
	end := start.Timestamp
	isLast := hop == len(x.hops)-1
	switch {
	case !isLast:
		answer = x.hops[hop+1].RedirectResponse
		end = x.hops[hop+1].Timestamp
	case x.response != nil:
		answer = x.response.Response
		end = x.response.Timestamp
	}
	if isLast && x.end != nil {
		end = x.end.Timestamp
		entry.Response.BodySize = int64(x.end.EncodedDataLength)
	}
	entry.Time = max(end-start.Timestamp, 0) * 1000
	entry.Timings.Wait = entry.Time
	if answer == nil {
		entry.Response.Error = "no answer had come when the recording ended"
		if x.end != nil {
			entry.Response.Error = x.end.ErrorText
		}
		return entry
	}
	if timing := answer.Timing; timing != nil {
		queued := (timing.RequestTime - start.Timestamp) * 1000
		entry.Timings.Blocked = min(max(queued+timing.SendEnd, 0), entry.Time)
		entry.Timings.Wait = min(max(timing.ReceiveHeadersEnd-timing.SendEnd, 0), entry.Time-entry.Timings.Blocked)
		entry.Timings.Receive = entry.Time - entry.Timings.Blocked - entry.Timings.Wait
	}
	x.respond(&entry.Response, answer, hop)
	entry.Messages = x.messages(start.WallTime - start.Timestamp)
	return entry
}

func (x *exchange) request(hop int) har.Request {
	r := x.hops[hop].Request
	saved := har.Request{
		Method: cmp.Or(r.Method, "GET"), URL: cmp.Or(r.URL, x.socketURL), HTTPVersion: "HTTP/1.1",
		Headers: fullest(x.sent, hop, r.Headers).pairs(), HeadersSize: -1, BodySize: int64(len(r.PostData)),
	}
	if r.PostData != "" {
		saved.PostData = &har.PostData{MIMEType: r.Headers.get("content-type"), Text: r.PostData}
	}
	return saved
}

func (x *exchange) respond(saved *har.Response, answer *response, hop int) {
	saved.Status = answer.Status
	saved.StatusText = answer.StatusText
	saved.HTTPVersion = cmp.Or(answer.Protocol, "HTTP/1.1")
	saved.Headers = fullest(x.received, hop, answer.Headers).pairs()
	saved.RedirectURL = answer.Headers.get("location")
	saved.Content.MIMEType = answer.MIMEType
	switch {
	case hop < len(x.hops)-1 || answer.Status == 204:
		saved.Content = har.NewContent(answer.MIMEType, nil)
	case x.chunks != nil:
		saved.Content = har.NewContent(answer.MIMEType, x.chunks)
	case x.body != nil:
		saved.Content = har.NewContent(answer.MIMEType, *x.body)
	}
}

// messages returns those of a WebSocket. The offset turns a timestamp into a date.
func (x *exchange) messages(offset float64) (all []har.Message) {
	add := func(kind string, events []networkEvent) {
		for _, e := range events {
			all = append(all, har.Message{
				Type: kind, Time: e.Timestamp + offset, Opcode: e.Response.Opcode, Data: e.Response.PayloadData,
			})
		}
	}
	add("send", x.messagesOut)
	add("receive", x.messagesIn)
	slices.SortStableFunc(all, func(a, b har.Message) int { return cmp.Compare(a.Time, b.Time) })
	return all
}

// appendEvent writes a server-sent event as it was sent.
func appendEvent(stream []byte, e networkEvent) []byte {
	data := strings.ReplaceAll(e.Data, "\n", "\ndata: ")
	return fmt.Appendf(stream, "event: %s\nid: %s\ndata: %s\n\n", e.EventName, e.EventID, data)
}

// fullest returns the headers of a hop as they were on the wire if that is known, or else as the page saw them.
func fullest(onWire []headers, hop int, seen headers) headers {
	if hop < len(onWire) {
		return onWire[hop]
	}
	return seen
}

func (h headers) get(name string) string {
	for key, value := range h {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

func (h headers) pairs() (pairs []har.Pair) {
	for _, name := range slices.Sorted(maps.Keys(h)) {
		for value := range strings.SplitSeq(h[name], "\n") {
			pairs = append(pairs, har.Pair{Name: name, Value: value})
		}
	}
	return pairs
}

func dropCredentials(entry *har.Entry) {
	entry.Request.Headers = slices.DeleteFunc(entry.Request.Headers, isCredential)
	entry.Response.Headers = slices.DeleteFunc(entry.Response.Headers, isCredential)
	if address, err := url.Parse(entry.Request.URL); err == nil && address.User != nil {
		address.User = nil
		entry.Request.URL = address.String()
	}
}

func isCredential(header har.Pair) bool {
	name := strings.ToLower(header.Name)
	words := []string{"cookie", "authorization", "token", "api-key", "apikey", "secret", "csrf", "xsrf"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}
