package mock

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

var (
	// The request ends at the last "=" outside brackets, since its query may have others.
	ruleSyntax    = lazy.Regexp(`(?i)^\s*(?:([a-z]+)\s+)?((?:/|\*|https?://|wss?://)\S*)\s*=([^=]*)$`)
	bracketSyntax = lazy.Regexp(`(\[([\w-]+): +(.*?)\])(?:[\s,=]|$)`)
	statusSyntax  = lazy.Regexp(`^[1-5]\d\d$`)
)

var errRule = errors.New("it must be like 'GET /api/orders*=orders.json', which a status, a delay and headers " +
	"may follow, as in '... 302 200ms [Location: /login]'; a condition such as '[body: GetOrders]' goes before the =")

// Parse reads "[METHOD] URL [CONDITION...]=[FILE] [STATUS] [DELAY] [HEADER...]", and with read the file that it names.
// Conditions and headers are written "[name: text]".
func Parse(rule string, read func(name string) ([]byte, error)) (m Mock, err error) {
	brackets := bracketSyntax().FindAllStringSubmatchIndex(rule, -1)
	plain := []byte(rule)
	for _, at := range brackets {
		copy(plain[at[2]:], strings.Repeat(" ", at[3]-at[2]))
	}
	parts := ruleSyntax().FindStringSubmatch(string(plain))
	if parts == nil {
		return m, errRule
	}
	answerStart := len(rule) - len(parts[3])
	if strings.TrimSpace(rule[answerStart:]) == "" {
		return m, errRule
	}

	m = Mock{Method: parts[1], Pattern: parts[2], Response: network.Response{Status: 200, Header: network.Header{}}}
	for _, at := range brackets {
		name := strings.ToLower(rule[at[4]:at[5]])
		text := rule[at[6]:at[7]]
		if at[0] < answerStart {
			m.Conditions = append(m.Conditions, Condition{name, text})
		} else {
			m.Response.Header[name] = append(m.Response.Header[name], text)
		}
	}
	file := m.takeStatusAndDelay(strings.Trim(parts[3], " \t\r\n,"))
	if file == "" {
		return m, nil
	}
	if err := m.load(file, read); err != nil {
		return m, fmt.Errorf("%s: %w", file, err)
	}
	m.Response.Type = cmp.Or(m.Response.Header.Get("content-type"), m.Response.Type)
	return m, nil
}

// takeStatusAndDelay reads them from the end of an answer, since the name of the file that is left may have spaces.
func (m *Mock) takeStatusAndDelay(answer string) (file string) {
	for answer != "" {
		cut := strings.LastIndexAny(answer, " ,") + 1
		if delay, err := time.ParseDuration(answer[cut:]); err == nil && delay >= 0 {
			m.Response.Delay = delay
		} else if statusSyntax().MatchString(answer[cut:]) {
			m.Response.Status, _ = strconv.Atoi(answer[cut:])
		} else {
			break
		}
		answer = strings.TrimRight(answer[:cut], " ,")
	}
	return answer
}

func (m *Mock) load(file string, read func(name string) ([]byte, error)) error {
	content, err := read(file)
	if err != nil {
		return err
	}
	// Notepad adds ".txt" to a name.
	if path.Ext(strings.TrimSuffix(strings.ToLower(file), ".txt")) != ".feed" {
		m.Response.Type = fetch.TypeOf(file)
		m.Response.Body = content
		if m.Response.Type == "application/json" {
			// A server sends UTF-8, though PowerShell saves its answer as UTF-16.
			m.Response.Body, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
		}
		return err
	}
	text, err := fetch.Decode(content, unicode.UTF8)
	if err != nil {
		return err
	}
	m.Feed, err = ParseFeed(text)
	if err != nil {
		return err
	}
	m.Response.Type = m.Feed.mediaType
	return nil
}
