package report

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/trace"
)

// SourceMaps find the places in a page's own source that its built scripts came from.
type SourceMaps struct {
	Network *network.Network

	scripts map[string]*mappedScript
}

type mappedScript struct {
	lines    []string
	consumer *sourcemap.Consumer
	address  string // of the map
}

var sourceMapComment = lazy.Regexp(`(?m)^//[#@] sourceMappingURL=(\S+)\s*\z`)

func (m *SourceMaps) script(url string) *mappedScript {
	if script, tried := m.scripts[url]; tried {
		return script
	} else if m.scripts == nil {
		m.scripts = map[string]*mappedScript{}
	}
	m.scripts[url] = nil
	text := string(m.Network.Get(network.Request{URL: url}).Body)
	if comment := sourceMapComment().FindStringSubmatch(text); comment != nil {
		address, _ := network.Resolve(url, comment[1])
		body := m.Network.Get(network.Request{URL: address}).Body
		if strings.HasPrefix(address, "data:") {
			address = url
		}
		if consumer, err := sourcemap.Parse("", body); err == nil {
			m.scripts[url] = &mappedScript{strings.Split(text, "\n"), consumer, address}
		}
	}
	return m.scripts[url]
}

// Original returns the place that a site maps to, or the site itself. It may be nil.
func (m *SourceMaps) Original(site *trace.Site) *trace.Site {
	if site == nil || m.script(site.URL) == nil {
		return site
	}
	script := m.script(site.URL)
	source, _, line, column, ok := script.consumer.Source(site.Line, site.Column-1)
	if !ok || source == "" {
		return site
	}
	return &trace.Site{URL: script.locate(source), Line: line, Column: column + 1, Function: script.originalName(cmp.Or(site.Definition, site))}
}

// locate resolves the name of a source. Unlike a real URL it may lead out of the root, as from dist to src. It is never opened.
func (s *mappedScript) locate(source string) string {
	if within, isLocal := strings.CutPrefix(s.address, network.Origin+"/"); isLocal && !path.IsAbs(source) && !strings.Contains(source, ":") {
		return network.Origin + "/" + path.Join(path.Dir(within), source)
	}
	resolved, _ := network.Resolve(s.address, source)
	return cmp.Or(resolved, source)
}

// originalName looks for a minified function's name beside its definition, where the map may have the real one.
func (s *mappedScript) originalName(definition *trace.Site) string {
	name := definition.Function
	if name == "" || definition.Line > len(s.lines) {
		return name
	}
	line := s.lines[definition.Line-1]
	start := min(max(definition.Column-len(name)-len(" = "), 1)-1, len(line))
	nearby := line[start:min(start+2*len(name)+len(" = async function* ("), len(line))]
	if found := regexp.MustCompile(`(?:^|[^\w$])(` + regexp.QuoteMeta(name) + `)\s*[=(:]`).FindStringSubmatchIndex(nearby); found != nil {
		_, original, _, _, _ := s.consumer.Source(definition.Line, start+found[2])
		return cmp.Or(original, name)
	}
	return name
}
