package fetch

import (
	"errors"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/ecma"
)

// ConsumeInJobs is [Message.Consume] as Node does it: it takes no task, and a stream's failure is passed on as it is.
func (m *Message) ConsumeInJobs(g *agent.Global, convert func(Content) (ecma.Value, error)) ecma.Promise {
	if m.checkUsable() != nil {
		return ecma.Rejected(m.Realm, errUnusable)
	}
	if m.inflow != nil {
		data, isWhole := m.inflow.atOnce()
		if !isWhole {
			return m.Consume(g, convert)
		}
		m.takeInflow()
		p := m.Realm.NewPromise()
		m.consumption(g, convert).settle(p, data, nil)
		return p
	}
	if !m.stream.Filled() {
		return m.Consume(g, convert)
	}
	p := m.Realm.NewPromise()
	c := m.consumption(g, convert)
	c.answer = m.stream.Get().Keep(p)
	m.stream.Get().ReadAll(
		func(data []byte) { c.settle(ecma.Take(c.answer).(ecma.Promise), data, nil) },
		func(reason ecma.Value) { ecma.Take(c.answer).(ecma.Promise).Reject(reason) },
	)
	return p
}

var errUnusable = errors.New("Body is unusable: Body has already been read") //nolint:staticcheck // Node's words

// MarkFetched makes a response that Node's own script has put together into one that fetch returns.
func (s *Response) MarkFetched(status int, url string, redirected bool) {
	s.Type = "basic"
	s.Status = status
	s.URL = url
	s.Redirected = redirected
	s.Headers.guard = immutable
}
