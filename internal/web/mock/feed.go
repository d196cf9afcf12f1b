package mock

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A Feed is what a server sends over time. docs/mocks.md gives its format.
type Feed struct {
	steps     []step
	replies   []step   // the "on" blocks
	awaited   []string // the text of each "wait"
	mediaType string
}

// A step is a line of a feed, with the lines that are indented under it.
type step struct {
	verb    string
	message network.Message // if the verb sends one
	text    string          // what "wait" and "on" look for
	rounds  int             // of "repeat"; 0 is for ever
	block   []step
}

func (s step) sends() bool { return s.verb != "wait" && s.verb != "repeat" && s.verb != "on" }

// takesTime reports whether the step keeps an endless loop around it from spinning.
func (s step) takesTime() bool {
	return s.message.Delay > 0 || s.verb == "wait" || slices.ContainsFunc(s.block, step.takesTime)
}

type line struct {
	number, indent int
	text           string
}

func (l line) fault(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

type feedParser struct {
	feed  *Feed
	lines []line // those still to read
}

// ParseFeed reads a feed.
func ParseFeed(text string) (*Feed, error) {
	p := feedParser{feed: &Feed{mediaType: "text/plain"}}
	for i, raw := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		content := strings.TrimSpace(raw)
		if content != "" && content[0] != '#' {
			p.lines = append(p.lines, line{i + 1, strings.Index(raw, content), content})
		}
	}
	if len(p.lines) == 0 {
		return nil, errors.New(`it is empty; the feed of a server that stays silent is "wait"`)
	}
	var err error
	p.feed.steps, err = p.block(-1, "")
	return p.feed, err
}

// block reads the lines that are indented further than the line with a verb.
func (p *feedParser) block(indent int, verb string) (steps []step, err error) {
	var elapsed time.Duration
	for len(p.lines) > 0 && p.lines[0].indent > indent {
		l := p.lines[0]
		p.lines = p.lines[1:]
		s, err := p.step(l.text, elapsed)
		if err != nil {
			return nil, l.fault(err)
		}
		if s.verb == "repeat" || s.verb == "on" {
			s.block, err = p.block(l.indent, s.verb)
			if err != nil {
				return nil, err
			}
		}
		if err := s.check(verb); err != nil {
			return nil, l.fault(err)
		}
		switch {
		case s.verb == "on":
			p.feed.replies = append(p.feed.replies, s)
			continue
		case s.sends():
			elapsed = eventloop.Add(elapsed, s.message.Delay)
		default:
			elapsed = 0
		}
		steps = append(steps, s)
	}
	return steps, nil
}

func (s step) check(within string) error {
	switch {
	case within == "on" && !s.sends(), within != "" && s.verb == "on":
		return fmt.Errorf("%q cannot be inside %q", s.verb, within)
	case (s.verb == "repeat" || s.verb == "on") && len(s.block) == 0:
		return fmt.Errorf("%q needs indented lines under it", s.verb)
	case s.verb == "repeat" && s.rounds == 0 && !s.takesTime():
		return errors.New(`"repeat" needs a count, or else a time or a "wait" inside it`)
	}
	return nil
}

// step reads "[TIME] VERB [ARGUMENTS]". A time without a "+" has elapsed taken off.
func (p *feedParser) step(text string, elapsed time.Duration) (s step, err error) {
	first, rest := cutWord(text)
	delay, err := time.ParseDuration(strings.ToLower(first))
	timed := err == nil
	if timed {
		if !strings.HasPrefix(first, "+") {
			delay -= elapsed
		}
		first, rest = cutWord(rest)
	}
	s.verb = strings.ToLower(first)
	switch s.verb {
	case "wait":
		s.text = rest
		p.feed.awaited = append(p.feed.awaited, rest)
	case "on":
		s.text = rest
	case "repeat":
		s.rounds, _ = strconv.Atoi(rest)
		if rest != "" && s.rounds < 1 {
			return s, fmt.Errorf("%q is not a count of 1 or more", rest)
		}
	default:
		if delay < 0 {
			return s, errors.New("its time is before that of the line above; one such as +50ms counts from that line")
		}
		s.message, err = p.message(s.verb, rest)
		s.message.Delay = delay
		return s, err
	}
	if timed {
		return s, fmt.Errorf("%q takes no time; put it on the next line", s.verb)
	}
	return s, nil
}

func (p *feedParser) message(verb, rest string) (m network.Message, err error) {
	switch verb {
	case "send":
		m.Data = []byte(unquote(rest))
	case "line":
		m.Data = []byte(unquote(rest) + "\n")
	case "data":
		p.feed.mediaType = "text/event-stream"
		m.Data = []byte("data: " + strings.ReplaceAll(unquote(rest), "\n", "\ndata: ") + "\n\n")
	case "event":
		name, data := cutWord(rest)
		m, _ = p.message("data", data)
		m.Data = append([]byte("event: "+name+"\n"), m.Data...)
	case "binary":
		m.Binary = true
		m.Data, err = fetch.DecodeBase64(rest)
		if err != nil {
			return m, errors.New(`"binary" needs bytes in base64`)
		}
	case "close":
		return closing(rest)
	case "fail":
		m.Err = errors.New("the connection broke")
	default:
		return m, fmt.Errorf("%q is not a time such as +50ms, nor send, line, data, event, binary, close, fail, "+
			"wait, on or repeat", verb)
	}
	return m, nil
}

func closing(arguments string) (m network.Message, err error) {
	code, reason := cutWord(arguments)
	m = network.Message{Close: true, Code: 1000, Data: []byte(unquote(reason))}
	if code == "" {
		return m, nil
	}
	m.Code, _ = strconv.Atoi(code)
	if m.Code < 1000 || m.Code > 4999 {
		return m, fmt.Errorf("%q is not a close code from 1000 to 4999", code)
	}
	return m, nil
}

func cutWord(text string) (word, rest string) {
	if at := strings.IndexFunc(text, unicode.IsSpace); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}

// unquote returns the value of a JSON string, and any other text as it is.
func unquote(text string) string {
	var value string
	if strings.HasPrefix(text, `"`) && json.Unmarshal([]byte(text), &value) == nil {
		return value
	}
	return text
}
