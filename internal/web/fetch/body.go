package fetch

import (
	"errors"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/tasksources"
)

// Content is bytes that never change, with their MIME type, which may be empty.
//
// https://fetch.spec.whatwg.org/#body-with-type
type Content struct {
	Data []byte
	Type string
}

// TextContent returns the body that a string stands for.
//
// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
func TextContent(text string) *Content { return &Content{[]byte(text), "text/plain;charset=UTF-8"} }

// FormContent returns the body for names and values that have been serialized as a query.
func FormContent(query string) *Content {
	return &Content{[]byte(query), "application/x-www-form-urlencoded;charset=UTF-8"}
}

// A Message is what requests and responses have in common.
//
// NOT MODELLED: the body as a stream.
//
// https://fetch.spec.whatwg.org/#body-mixin
type Message struct {
	URL     string
	Headers *Headers

	body    []byte
	hasBody bool
	used    bool
	signal  *abort.Signal // that of the fetch which the body comes from, if any
}

var errBodyUsed = errors.New("the body has been read already")

// Common returns m. A type that embeds a Message is one, through this method.
func (m *Message) Common() *Message { return m }

// BodyUsed reports whether the body has been read, or given to another request.
func (m *Message) BodyUsed() bool { return m.used }

// setBody does nothing with nil.
func (m *Message) setBody(body *Content) error {
	if body == nil {
		return nil
	}
	m.body = body.Data
	m.hasBody = true
	if _, typed := m.Headers.Get("content-type"); typed || body.Type == "" {
		return nil
	}
	return m.Headers.Set("content-type", body.Type)
}

func (m *Message) clone() (Message, error) {
	if m.used {
		return Message{}, errBodyUsed
	}
	clone := *m
	clone.Headers = m.Headers.clone()
	return clone, nil
}

// Consume passes the body to read in a later task of g, or the reason to aborted if its fetch has been aborted by then.
//
// https://fetch.spec.whatwg.org/#concept-body-consume-body
func (m *Message) Consume(g *agent.Global, read func(Content), aborted func(reason any)) error {
	if m.used {
		return errBodyUsed
	}
	m.used = m.hasBody
	mediaType, _ := m.Headers.Get("content-type")
	release := m.signal.Retain()
	g.QueueTask(tasksources.Networking, "read a body", func() {
		defer release()
		if reason := m.signal.Reason(); reason != nil {
			aborted(reason)
		} else {
			read(Content{m.body, mediaType})
		}
	})
	return nil
}

// ProgressEvent returns an event that tells how much of a body has passed. A total of 0 is not known.
//
// https://xhr.spec.whatwg.org/#concept-event-fire-progress
func ProgressEvent(eventType string, loaded, total int) *dom.Event {
	return &dom.Event{
		Type:      eventType,
		Interface: "ProgressEvent",
		Fields:    map[string]any{"loaded": loaded, "total": total, "lengthComputable": total > 0},
	}
}
