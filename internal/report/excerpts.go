package report

import (
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// Lines returns the lines of the original source that a site is in, and its place there. A source that only a map
// names is never opened, so it has lines only if the map holds them.
func (m *SourceMaps) Lines(site *trace.Site) (lines []string, original *trace.Site) {
	original = m.Original(site)
	if original != site {
		script := m.script(site.URL)
		found, _ := script.mapping.Find(positionOf(site))
		return script.linesOf(found), original
	}
	if m.texts == nil {
		m.texts = map[string][]string{}
	}
	if m.texts[site.URL] == nil {
		text, _ := fetch.Text(m.Network.Get(network.Request{URL: site.URL}), unicode.UTF8)
		m.texts[site.URL] = splitLines(text)
	}
	return m.texts[site.URL], site
}

func splitLines(text string) []string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n")
}

// Excerpt returns the original line of a site, or of a minified one the part from there on. It may be empty.
func (m *SourceMaps) Excerpt(site *trace.Site) string { return m.excerpts.of(site, m.findExcerpt) }

func (m *SourceMaps) findExcerpt(site *trace.Site) string {
	const width = 160
	lines, at := m.Lines(site)
	if at.Line < 1 || at.Line > len(lines) {
		return ""
	}
	line := lines[at.Line-1]
	if len(line) > 2*width {
		line = line[min(max(at.Column-1, 0), len(line)):]
		line = strings.ToValidUTF8(line[:min(len(line), 2*width)], "")
	}
	return Brief(strings.TrimSpace(line), width)
}
