package mock

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/lazy"
)

// maxUnread is how many of the page's messages are kept for a "wait" that has not been reached.
const maxUnread = 256

// A player is one connection's place in a feed.
type player struct {
	feed   *Feed
	places []place // the innermost block last
	unread []string
	heard  string // what the latest "wait" took, or before that the request's body
}

type place struct {
	block         []step
	next          int
	round, rounds int
}

// play makes the feed the rest of the response to a request.
func (f *Feed) play(response *network.Response, request network.Request) {
	p := &player{feed: f, places: []place{{block: f.steps, round: 1, rounds: 1}}, heard: string(request.Body)}
	response.Next = p.next
	response.Reply = p.reply
}

func (p *player) next() (network.Message, bool) {
	for len(p.places) > 0 {
		at := &p.places[len(p.places)-1]
		if at.next == len(at.block) {
			if at.round == at.rounds {
				p.places = p.places[:len(p.places)-1]
			}
			at.next = 0
			at.round++
			continue
		}
		s := at.block[at.next]
		if s.verb == "wait" && !p.hear(s.text) {
			break
		}
		at.next++
		if s.sends() {
			return fill(s.message, at.round, p.heard), true
		}
		if s.verb == "repeat" {
			p.places = append(p.places, place{block: s.block, round: 1, rounds: s.rounds})
		}
	}
	return network.Message{}, false
}

// hear takes the first unread message that contains a text, and reports whether there is one.
func (p *player) hear(text string) bool {
	at := slices.IndexFunc(p.unread, func(message string) bool { return contains(message, text) })
	if at < 0 {
		return false
	}
	p.heard = p.unread[at]
	p.unread = slices.Delete(p.unread, at, at+1)
	return true
}

func (p *player) reply(m network.Message) (answers []network.Message) {
	if m.Close {
		return nil
	}
	message := string(m.Data)
	for _, on := range p.feed.replies {
		if contains(message, on.text) {
			for _, s := range on.block {
				answers = append(answers, fill(s.message, 1, message))
			}
			return answers
		}
	}
	awaited := slices.ContainsFunc(p.feed.awaited, func(text string) bool { return contains(message, text) })
	if awaited && len(p.unread) < maxUnread {
		p.unread = append(p.unread, message)
	}
	return nil
}

var placeholder = lazy.Regexp(`\$\{(n|message(\.[\w-]+)*)\}`)

// fill replaces ${n} with the round, and ${message} or ${message.id} with what the page has sent.
func fill(m network.Message, round int, heard string) network.Message {
	if m.Binary || !bytes.Contains(m.Data, []byte("${")) {
		return m
	}
	m.Data = placeholder().ReplaceAllFunc(m.Data, func(match []byte) []byte {
		path := strings.Split(string(match[len("${"):len(match)-len("}")]), ".")
		if path[0] == "n" {
			return []byte(strconv.Itoa(round))
		}
		return member([]byte(heard), path[1:])
	})
	return m
}

// member returns a part of a JSON text as it is written, a string without its quotes. One that is missing is empty.
func member(value json.RawMessage, path []string) []byte {
	for _, key := range path {
		var object map[string]json.RawMessage
		var array []json.RawMessage
		index, err := strconv.Atoi(key)
		if json.Unmarshal(value, &array) == nil && err == nil && index >= 0 && index < len(array) {
			value = array[index]
		} else {
			_ = json.Unmarshal(value, &object)
			value = object[key]
		}
	}
	if len(path) > 0 && bytes.HasPrefix(value, []byte(`"`)) {
		return value[1 : len(value)-1]
	}
	return value
}
