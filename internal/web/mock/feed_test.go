package mock

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent/network"
)

// transcript plays a feed, at most 6 messages at a stretch. The page sends each of its own when the server is silent.
func transcript(feed *Feed, sent ...string) string {
	var response network.Response
	feed.play(&response, network.Request{Body: []byte(`{"q":"why"}`)})
	var log []string
	note := func(m network.Message) {
		text := fmt.Sprintf("%v %q", m.Delay, m.Data)
		if m.Close || m.Err != nil || m.Binary {
			text += fmt.Sprint(" ", m.Code, m.Binary, m.Err)
		}
		log = append(log, text)
	}
	drain := func() {
		for range 6 {
			if m, ok := response.Next(); ok {
				note(m)
			}
		}
	}
	drain()
	for _, text := range sent {
		log = append(log, "<"+text)
		for _, m := range response.Reply(network.Message{Data: []byte(text)}) {
			note(m)
		}
		drain()
	}
	return strings.Join(log, ", ")
}

func TestFeeds(t *testing.T) {
	for _, test := range []struct{ feed, sent, want string }{
		{"wait", "", ""},
		{"# a\r\n\r\n10ms send a b\r\n+5ms SEND \" c\\n\"\r\n1s line d", "", `10ms "a b", 5ms " c\n", 985ms "d\n"`},
		{"data \"a\\nb\"\nevent tick 1", "", `0s "data: a\ndata: b\n\n", 0s "event: tick\ndata: 1\n\n"`},
		{"binary AAE=\nclose 4000 bye", "", `0s "\x00\x01" 0 true <nil>, 0s "bye" 4000 false <nil>`},
		{"+1s fail", "", `1s "" 0 false the connection broke`},
		{"repeat 2\n\t+1ms send ${n}\n5ms send ${x}", "", `1ms "1", 1ms "2", 5ms "${x}"`},
		{"repeat\n  repeat 2\n    1s send ${n}\n  send r${n}", "", `1s "1", 1s "2", 0s "r1", 1s "1", 1s "2", 0s "r2"`},
		{"send ${message.q}${message.none.1}", "", `0s "why"`},
		{"wait b\nsend B\nwait a\nsend ${message}", "a1 b", `<a1, <b, 0s "B", 0s "a1"`},
		{"repeat\n  wait\n  send ${message.1.id}", `[0,{"id":7}]`, `<[0,{"id":7}], 0s "7"`},
		{"on p*g\n  +2ms send ${message}!\nwait\nsend hi", "ping x", `<ping, 2ms "ping!", <x, 0s "hi"`},
	} {
		feed, err := ParseFeed(test.feed)
		if err != nil {
			t.Errorf("%q: %v", test.feed, err)
		} else if got := transcript(feed, strings.Fields(test.sent)...); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.feed, got, test.want)
		}
	}
}

func TestFaultyFeeds(t *testing.T) {
	for feed, want := range map[string]string{
		"\n50 send a":                 `line 2: "50" is not a time`,
		"2s send a\n1s send b":        "line 2: its time is before",
		"repeat\n  send a":            `line 1: "repeat" needs a count`,
		"repeat 3\nsend a":            `line 1: "repeat" needs indented lines`,
		"repeat -1\n  send a":         `line 1: "-1" is not a count`,
		"on a\n  wait":                `line 2: "wait" cannot be inside "on"`,
		"repeat 2\n  on a\n   send b": `line 2: "on" cannot be inside "repeat"`,
		"+1s wait":                    `line 1: "wait" takes no time`,
		"# nothing\n":                 "it is empty",
		"binary !":                    `line 1: "binary" needs`,
		"close soon":                  `line 1: "soon" is not a close code`,
	} {
		if _, err := ParseFeed(feed); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", feed, err, want)
		}
	}
}
