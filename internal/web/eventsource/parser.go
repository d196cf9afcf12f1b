package eventsource

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// An event is what a block of an event stream says.
type event struct{ name, data, id string }

// A parser interprets one event stream, in chunks that may end anywhere.
//
// https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation
type parser struct {
	lastID string        // as of the last whole block
	retry  time.Duration // the reconnection time

	line    []byte
	begun   bool // a line has ended, so no byte order mark can come
	afterCR bool
	name    string
	data    []byte
	id      string
}

// parse returns the events that a chunk completes.
func (p *parser) parse(chunk []byte) (events []event) {
	for len(chunk) > 0 {
		if p.afterCR {
			chunk = bytes.TrimPrefix(chunk, []byte("\n"))
			p.afterCR = false
		}
		end := bytes.IndexAny(chunk, "\r\n")
		if end < 0 {
			p.line = append(p.line, chunk...)
			break
		}
		p.line = append(p.line, chunk[:end]...)
		p.afterCR = chunk[end] == '\r'
		chunk = chunk[end+1:]
		if line := p.takeLine(); line != "" {
			p.field(line)
		} else if e, ok := p.endBlock(); ok {
			events = append(events, e)
		}
	}
	return events
}

func (p *parser) takeLine() string {
	line, _ := unicode.UTF8.NewDecoder().String(string(p.line))
	p.line = p.line[:0]
	if !p.begun {
		p.begun = true
		return strings.TrimPrefix(line, "\uFEFF")
	}
	return line
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#processField
func (p *parser) field(line string) {
	name, value, _ := strings.Cut(line, ":")
	value = strings.TrimPrefix(value, " ")
	switch name {
	case "event":
		p.name = value
	case "data":
		p.data = append(append(p.data, value...), '\n')
	case "id":
		if !strings.Contains(value, "\x00") {
			p.id = value
		}
	case "retry":
		if ms, err := strconv.ParseUint(value, 10, 40); err == nil {
			p.retry = time.Duration(ms) * time.Millisecond
		}
	}
}

// https://html.spec.whatwg.org/multipage/server-sent-events.html#dispatchMessage
func (p *parser) endBlock() (e event, ok bool) {
	p.lastID = p.id
	data, ok := strings.CutSuffix(string(p.data), "\n")
	e = event{cmp.Or(p.name, "message"), data, p.id}
	p.name = ""
	p.data = nil
	return e, ok
}
