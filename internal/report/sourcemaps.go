package report

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/sourcemap"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// SourceMaps find the places in a page's own source that its built scripts came from.
type SourceMaps struct {
	Network *fetch.Network

	scripts             map[string]*mappedScript                 // nil for one that has no map
	ahead               map[string]func() (*mappedScript, error) // the loads that have begun
	troubles            []mapTrouble
	libraries, excerpts bySite
	texts               map[string][]string // the lines of the files that have no map
}

// bySite remembers a text for each site.
type bySite map[trace.Site]string

func (known *bySite) of(site *trace.Site, find func(*trace.Site) string) string {
	text, found := (*known)[*site]
	if !found {
		text = find(site)
		if *known == nil {
			*known = bySite{}
		}
		(*known)[*site] = text
	}
	return text
}

type mappedScript struct {
	lines   [][]uint16
	mapping *sourcemap.Map
	base    string                // the URL that its sources are relative to
	urls    map[string]string     // of the sources, as they are needed
	names   map[trace.Site]string // of the functions, likewise
	texts   map[string][]string   // the lines of the sources, likewise
}

// A mapTrouble is why a script's map could not be used, or some of it.
type mapTrouble struct {
	script  string
	reason  error
	partial bool
}

func (m *SourceMaps) script(url string) *mappedScript {
	if script, tried := m.scripts[url]; tried {
		return script
	}
	if m.scripts == nil {
		m.scripts = map[string]*mappedScript{}
	}
	m.expect(url)
	script, err := m.ahead[url]()
	if err != nil {
		m.troubles = append(m.troubles, mapTrouble{url, err, false})
	} else if script != nil && script.mapping.Flaw != nil {
		m.troubles = append(m.troubles, mapTrouble{url, script.mapping.Flaw, true})
	}
	m.scripts[url] = script
	return script
}

// Read is a [trace.Reader] that starts on the map of each script as that begins to run.
func (m *SourceMaps) Read(e trace.Event) {
	if _, runs := e.Data.(trace.Callback); runs && e.Site != nil {
		m.expect(e.Site.URL)
	}
}

// expect starts on the map of a script, on another core, while the page runs.
func (m *SourceMaps) expect(url string) {
	if m.ahead == nil {
		m.ahead = map[string]func() (*mappedScript, error){}
	}
	if m.ahead[url] == nil {
		load := sync.OnceValues(m.fetch(url))
		m.ahead[url] = load
		go load() //nolint:errcheck // whoever needs the map gets the error
	}
}

// fetch gets a script and its map. The function that it returns decodes them, and gives nil if the script names no map.
//
// https://tc39.es/ecma426/#sec-fetching-source-maps
func (m *SourceMaps) fetch(url string) func() (*mappedScript, error) {
	fail := func(err error) func() (*mappedScript, error) {
		return func() (*mappedScript, error) { return nil, err }
	}
	// Bytes that do not fit are a gap of the run already, and harm no position.
	text, _ := fetch.Text(m.Network.Get(network.Request{URL: url}), unicode.UTF8)
	link, final := sourcemap.Link(text)
	if link == "" {
		return fail(nil)
	}
	if !final {
		return fail(errors.New("its sourceMappingURL comment is not at the end of a script file"))
	}
	address, err := fetch.Resolve(url, link)
	if err != nil {
		return fail(err)
	}
	response := m.Network.Get(network.Request{URL: address})
	if err := response.Failure(); err != nil {
		return fail(errors.New(Brief(link, 60) + " could not be fetched: " + err.Error()))
	}
	if strings.HasPrefix(address, "data:") {
		address = url
	}
	return func() (*mappedScript, error) { return decodeMap(text, address, response) }
}

func decodeMap(text, base string, response *network.Response) (*mappedScript, error) {
	json, _ := fetch.Text(response, unicode.UTF8)
	mapping, err := sourcemap.Parse(json)
	if err != nil {
		return nil, err
	}
	script := &mappedScript{mapping: mapping, base: base, urls: map[string]string{}}
	script.names = map[trace.Site]string{}
	script.texts = map[string][]string{}
	for line := range strings.Lines(text) {
		units := make([]uint16, 0, len(line))
		for _, r := range line {
			units = utf16.AppendRune(units, r)
		}
		script.lines = append(script.lines, units)
	}
	return script, nil
}

// notes describes the maps that were needed so far, and could not be used.
func (m *SourceMaps) notes(files Files) []Note {
	return each(m.troubles, func(t mapTrouble) Note {
		outcome := " is not used: "
		if t.partial {
			outcome = " is used only in part: "
		}
		message := "The source map of " + files.Name(t.script) + outcome + t.reason.Error()
		return Note{Name: "source-map", Message: message}
	})
}

// Original returns the place that a site maps to, or the site itself. It may be nil.
func (m *SourceMaps) Original(site *trace.Site) *trace.Site {
	if site == nil || m.script(site.URL) == nil {
		return site
	}
	script := m.script(site.URL)
	found, ok := script.mapping.Find(positionOf(site))
	if !ok {
		return site
	}
	return &trace.Site{
		URL:      script.urlOf(found.Source),
		Line:     found.Original.Line + 1,
		Column:   found.Original.Column + 1,
		Function: script.originalName(cmp.Or(site.Definition, site)),
	}
}

func positionOf(site *trace.Site) sourcemap.Position {
	return sourcemap.Position{Line: site.Line - 1, Column: max(site.Column-1, 0)}
}

// locate resolves the name of a source, which is never opened. Unlike a real
// URL it may lead out of the root, as from dist to src.
func (s *mappedScript) locate(source string) string {
	within, isLocal := strings.CutPrefix(s.base, fetch.Origin+"/")
	if isLocal && !path.IsAbs(source) && !strings.Contains(source, ":") {
		within, _, _ = strings.Cut(within, "?")
		return fetch.Origin + "/" + path.Join(path.Dir(within), strings.ReplaceAll(source, `\`, "/"))
	}
	resolved, _ := fetch.Resolve(s.base, source)
	return cmp.Or(resolved, source)
}

func (s *mappedScript) urlOf(source string) string {
	if s.urls[source] == "" {
		s.urls[source] = s.locate(source)
	}
	return s.urls[source]
}

// originalName returns the name that a function has in its source.
func (s *mappedScript) originalName(definition *trace.Site) string {
	name, known := s.names[*definition]
	if known {
		return name
	}
	if found, ok := s.mapping.Find(positionOf(definition)); ok && found.Original.Line < len(s.linesOf(found)) {
		name = nameAt(s.linesOf(found)[found.Original.Line], found.Original.Column+1)
	}
	s.names[*definition] = cmp.Or(name, s.mappedName(definition))
	return s.names[*definition]
}

// linesOf returns the lines of a mapping's source, as far as the map holds them.
func (s *mappedScript) linesOf(m sourcemap.Mapping) []string {
	if s.texts[m.Source] == nil {
		s.texts[m.Source] = splitLines(m.Content)
	}
	return s.texts[m.Source]
}

// mappedName looks for a minified function's name beside its definition, where the map may have the real one.
func (s *mappedScript) mappedName(definition *trace.Site) string {
	at := positionOf(definition)
	if definition.Function == "" || at.Line < 0 || at.Line >= len(s.lines) {
		return definition.Function
	}
	line := s.lines[at.Line]
	name := utf16.Encode([]rune(definition.Function))
	first := max(at.Column-len(name)-len(" = "), 0)
	last := min(at.Column+len("async function* "), len(line)-len(name))
	for column := first; column <= last; column++ {
		if !slices.Equal(line[column:column+len(name)], name) || !isBeingDefined(line[column+len(name):]) {
			continue
		}
		if found, ok := s.mapping.Find(sourcemap.Position{Line: at.Line, Column: column}); ok {
			if found.Generated.Column == column {
				return cmp.Or(found.Name, definition.Function)
			}
		}
	}
	return definition.Function
}

// isBeingDefined reports whether the text after a name gives it parameters or a value.
func isBeingDefined(after []uint16) bool {
	i := slices.IndexFunc(after, func(unit uint16) bool { return unit != ' ' })
	return i >= 0 && strings.ContainsRune("(=:", rune(after[i]))
}
