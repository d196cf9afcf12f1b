package scripting

import (
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/tasksources"
)

// A refresh sends a document to a URL, some time after it has loaded.
type refresh struct {
	after time.Duration
	url   string // "" for its own
}

// https://html.spec.whatwg.org/multipage/semantics.html#pragma-directives
func (l *Loader) processPragma(e *dom.Node) {
	d := l.window.Document
	if e.Root() != d.Node {
		return
	}
	switch content := e.Attr("content"); infra.Lower(e.Attr("http-equiv")) {
	case "content-language":
		if words := infra.Fields(content); len(words) > 0 && !strings.Contains(content, ",") {
			d.Language = words[0]
		}
	case "content-security-policy":
		if e.Parent().Is("head") {
			csp.Enforce(d, content)
		}
	case "refresh":
		l.declareRefresh(content)
	}
}

func (l *Loader) declareRefresh(content string) {
	if l.refresh != nil || l.NoScripts {
		return
	}
	after, ref, ok := parseRefresh(content)
	url := l.resolve(ref)
	if !ok || ref != "" && url == "" || strings.HasPrefix(url, "javascript:") {
		return
	}
	l.refresh = &refresh{after, url}
	if l.showing {
		l.startRefresh()
	}
}

var refreshSyntax = lazy.Regexp(`(?is)^\s*(?:(\d+)[\d.]*|\.[\d.]*)(?:$|(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(.*))`)

// https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
func parseRefresh(content string) (after time.Duration, ref string, ok bool) {
	m := refreshSyntax().FindStringSubmatch(content)
	if m == nil {
		return 0, "", false
	}
	seconds, _ := strconv.ParseInt(m[1], 10, 32) // the largest, if it is too large
	ref = m[2]
	if ref != "" && (ref[0] == '"' || ref[0] == '\'') {
		ref, _, _ = strings.Cut(ref[1:], ref[:1])
	}
	return time.Duration(seconds) * time.Second, strings.TrimSpace(ref), true
}

func (l *Loader) startRefresh() {
	if r := l.refresh; r != nil {
		task := tasksources.Task{Name: "meta refresh", Run: func() { l.Refresh(r.url) }}
		l.window.QueueAt(eventloop.Add(l.window.Loop.Now(), r.after), tasksources.DOMManipulation, task)
	}
}
