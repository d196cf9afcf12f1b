package verify

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/browser"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/user"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

// stride is how far the model runs between two looks at whether it has changed.
const stride = 50 * time.Millisecond

// A model is a run of a journey in loopsim, a step at a time.
type model struct {
	page     *loopsim.Page
	limit    time.Duration
	recorder jank.Recorder
	console  []browser.Line
	current  outcome
	played   int // how many steps
}

// An outcome is how a step went in the model.
type outcome struct {
	Times

	duration   time.Duration // until the page had been at rest for a while
	isRestless bool          // it never was
	obstacle   string        // why the action could not be made
}

// A state is what is compared.
type state struct {
	document *browser.Node
	console  []browser.Line
}

func (j Journey) start(ctx context.Context, options loopsim.Options) (m *model, err error) {
	m = &model{limit: j.Limit}
	options.Trace = trace.Tee(m.recorder.Read, m.read)
	options.OneRun = true
	if j.Recording != nil {
		m.page, err = j.Recording.Load(ctx, options)
	} else {
		m.page, err = loopsim.Load(ctx, j.Files, j.Name, options)
	}
	return m, err
}

func (m *model) read(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.Console:
		if browser.IsMessage(data.Method) {
			m.console = append(m.console, browser.Line{Method: data.Method, Text: data.Text})
		}
	case trace.Error:
		if strings.HasPrefix(data.Text, "Uncaught") {
			m.console = append(m.console, browser.Line{Method: "uncaught", Text: browser.WithoutUncaught(data.Text)})
		} else if strings.HasPrefix(data.Text, "The input ") {
			m.current.obstacle = data.Text[strings.Index(data.Text, `" failed at `)+1:]
			_, m.current.obstacle, _ = strings.Cut(m.current.obstacle, ": ")
		}
	case trace.TaskEnd:
		if e.Agent == 0 {
			m.current.Work += e.Time - data.Start
			m.current.Estimated += data.Estimated
		}
	}
}

// play makes a step's action, and runs until the page is at rest.
func (m *model) play(s step) (outcome, error) {
	m.played++
	m.current = outcome{}
	start := m.page.Now()
	if s.action != nil {
		action := *s.action
		action.At = start
		action.Relative = false
		if err := m.page.Do(action); err != nil {
			return outcome{}, err
		}
	}
	for !m.page.Loaded() || len(m.page.UndoneInput()) > 0 {
		if m.page.Now()-start > m.limit+user.WaitLimit {
			break
		}
		if err := m.page.RunUntil(m.page.Now() + stride); err != nil {
			return outcome{}, err
		}
	}
	acted := m.page.Now()
	paused := acted + s.pause
	if s.action == nil {
		paused = s.pause
	}
	changed, err := m.rest(s, paused)
	m.current.duration = max(min(changed+restTime, m.page.Now()), paused) - start
	if s.isLast {
		m.current.duration += restTime // for work that only Chrome does
	}
	for _, interaction := range m.recorder.Report().Interactions {
		if interaction.Start >= start {
			m.current.Interacted = true
			m.current.Latency = max(m.current.Latency, interaction.Duration)
		}
	}
	return m.current, err
}

// rest runs at least until a time, and then until the page has stopped changing. It returns when it last changed.
func (m *model) rest(s step, earliest time.Duration) (changed time.Duration, err error) {
	changed = m.page.Now()
	latest := max(earliest, changed+min(restLimit, m.limit))
	if s.isLast {
		latest = changed + min(tailLimit, m.limit)
	}
	for version := m.version(); m.page.Now() < latest; {
		if err := m.page.RunUntil(m.page.Now() + stride); err != nil {
			return changed, err
		}
		now := m.page.Now()
		if next := m.version(); next != version {
			version = next
			changed = now
		}
		if now >= earliest && now-changed >= restTime && (!s.isLast || len(m.page.Pending()) == 0) {
			return changed, nil
		}
	}
	// A clock that ticks once a second is never at rest either.
	m.current.isRestless = m.page.Now()-changed <= time.Second+stride
	return changed, nil
}

// linger runs on with no input, and returns the states that the page goes through.
func (m *model) linger(d time.Duration) (states []state, err error) {
	for end := m.page.Now() + d; m.page.Now() < end && err == nil; {
		version := m.version()
		err = m.page.RunUntil(m.page.Now() + 2*stride)
		if m.version() != version {
			states = append(states, m.state())
		}
	}
	return states, err
}

// version is a number that changes when the console or a document does.
func (m *model) version() uint64 { return uint64(len(m.console)) + versionOf(m.page.Document()) }

func versionOf(d *dom.Document) uint64 {
	version := d.Version()
	for n := range d.ShadowIncluding() {
		if content := contentOf(n); content != nil {
			version += 1 + versionOf(content)
		}
	}
	return version
}

// contentOf returns the document in a frame's element, or nil.
func contentOf(n *dom.Node) *dom.Document {
	if !n.Is("iframe") && !n.Is("frame") || !n.IsConnected() {
		return nil
	}
	if frame, ok := elements.PageOf(n.Document()).Frame.(user.Frame); ok {
		return frame.Content(n)
	}
	return nil
}

func (m *model) state() state {
	return state{snapshot(m.page.Document().Node, "#document"), slices.Clip(m.console)}
}

// snapshot copies a tree into the form that [browser.Tab.Snapshot] has.
func snapshot(n *dom.Node, name string) *browser.Node {
	copied := &browser.Node{Name: name}
	parent := n
	if n.IsElement() {
		describe(copied, n)
		if root := n.ShadowRoot(); root != nil {
			copied.Children = append(copied.Children, snapshot(root, "#shadow-root"))
		}
		if n.Is("template") {
			parent = n.Content()
		}
	}
	for child := range parent.Children() {
		switch child.Type() {
		case dom.ElementNode:
			copied.Children = append(copied.Children, snapshot(child, child.Name().Local))
		case dom.TextNode:
			copied.Children = append(copied.Children, &browser.Node{Name: "#text", Text: child.Data()})
		case dom.CommentNode:
			copied.Children = append(copied.Children, &browser.Node{Name: "#comment", Text: child.Data()})
		default:
		}
	}
	if content := contentOf(n); content != nil {
		copied.Children = append(copied.Children, snapshot(content.Node, "#document"))
	}
	return copied
}

func describe(copied *browser.Node, e *dom.Node) {
	copied.Namespace = e.Name().Namespace
	for _, attr := range e.Attrs() {
		copied.Attrs = append(copied.Attrs, browser.Attr{Name: attr.String(), Value: attr.Value})
	}
	if e.Is("input") || e.Is("textarea") {
		copied.Value = new(elements.Value(e))
	}
	copied.Checked = e.Is("input") && elements.Checked(e) || e.Is("option") && elements.Selected(e)
}

// gaps returns the model's own doubts, which may explain a difference.
func (m *model) gaps() (texts []string) {
	for _, gap := range m.recorder.Report().Gaps {
		texts = append(texts, gap.Text)
	}
	return texts
}
