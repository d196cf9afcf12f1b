// Package sourcemap reads source maps, as ECMA-426 defines them.
//
// Lines and columns count from 0, and columns are UTF-16 code units.
package sourcemap

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
)

// A Position is a place in generated or original code.
type Position struct{ Line, Column int }

func (p Position) compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Mapping says where the generated code from one position on came from.
type Mapping struct {
	Generated Position
	Original  Position
	Source    string // with the source root before it, and not yet resolved; "" if the code has no original
	Name      string
	Content   string // the text of the source, if the map has it
	Ignored   bool   // the map says that the source is not the author's own
}

// A Map is a decoded source map.
type Map struct {
	// Flaw is the first error that cost only a part of the map, or nil.
	Flaw error

	segments []segment // in order of generated position
	sources  []source
	names    []string
}

type source struct {
	name, content string
	ignored       bool
}

// A segment is a [Mapping] in less room, since a bundle has millions. An index of -1 means none.
type segment struct {
	line, column                 int32
	originalLine, originalColumn int32
	source, name                 int32
}

func (s segment) generated() Position { return Position{int(s.line), int(s.column)} }

// document is the JSON of a map. An optional field of the wrong type counts as absent.
type document struct {
	Version       any       `json:"version"`
	SourceRoot    any       `json:"sourceRoot"`
	Sources       any       `json:"sources"`
	Contents      any       `json:"sourcesContent"`
	IgnoreList    any       `json:"ignoreList"`
	OldIgnoreList any       `json:"x_google_ignoreList"` // which the standard allows a reader to know
	Names         any       `json:"names"`
	Mappings      any       `json:"mappings"`
	Sections      []section `json:"sections"`
}

type section struct {
	Offset *struct{ Line, Column int32 } `json:"offset"`
	Map    *document                     `json:"map"`
}

// guard starts a first line that keeps a map from being run as a script.
//
// https://tc39.es/ecma426/#sec-fetching-source-maps
const guard = ")]}'"

// Parse decodes a source map or an index map.
//
// https://tc39.es/ecma426/#sec-ParseSourceMap
func Parse(text string) (*Map, error) {
	if rest, guarded := strings.CutPrefix(text, guard); guarded {
		text = rest[max(strings.IndexAny(rest, "\r\n"), 0):]
	}
	var d document
	if err := json.Unmarshal([]byte(text), &d); err != nil {
		if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
			return nil, errors.New("its JSON is not that of a source map")
		}
		return nil, fmt.Errorf("it is not JSON: %w", err)
	}
	m := &Map{}
	if err := m.add(&d, Position{}); err != nil {
		return nil, err
	}
	slices.SortStableFunc(m.segments, func(a, b segment) int { return a.generated().compare(b.generated()) })
	return m, nil
}

// add decodes a map whose generated code starts at an offset.
//
// https://tc39.es/ecma426/#sec-DecodeSourceMap
func (m *Map) add(d *document, offset Position) error {
	if d.Version != nil && d.Version != 3.0 {
		return fmt.Errorf("its version is %#v, not 3", d.Version)
	}
	if d.Sections != nil {
		return m.addSections(d.Sections, offset)
	}
	mappings, hasMappings := d.Mappings.(string)
	sources, hasSources := d.Sources.([]any)
	if !hasMappings || !hasSources {
		return errors.New(`it needs "mappings" and "sources", or else "sections"`)
	}
	decoder := decoder{into: m, offset: offset, firstSource: len(m.sources), firstName: len(m.names)}
	m.sources = append(m.sources, d.decodeSources(sources)...)
	names, _ := d.Names.([]any)
	for _, item := range names {
		name, _ := item.(string)
		m.names = append(m.names, name)
	}
	return decoder.decode(mappings)
}

// https://tc39.es/ecma426/#sec-DecodeSourceMapSources
func (d *document) decodeSources(names []any) []source {
	root, _ := d.SourceRoot.(string)
	contents, _ := d.Contents.([]any)
	sources := make([]source, len(names))
	for i, name := range names {
		sources[i].name = underRoot(root, name)
		if i < len(contents) {
			sources[i].content, _ = contents[i].(string)
		}
	}
	ignored, isList := d.IgnoreList.([]any)
	if !isList {
		ignored, _ = d.OldIgnoreList.([]any)
	}
	for _, item := range ignored {
		if i, isNumber := item.(float64); isNumber && i >= 0 && i < float64(len(sources)) {
			sources[int(i)].ignored = true
		}
	}
	return sources
}

// https://tc39.es/ecma426/#sec-DecodeIndexSourceMap
func (m *Map) addSections(sections []section, offset Position) error {
	for i, s := range sections {
		if s.Offset == nil || s.Map == nil || min(s.Offset.Line, s.Offset.Column) < 0 {
			return fmt.Errorf(`section %d needs an "offset" and a "map"`, i+1)
		}
		start := Position{int(s.Offset.Line), int(s.Offset.Column)}.after(offset)
		// The last mapping of one section does not reach into the next.
		m.segments = append(m.segments, unmapped(start))
		kept := len(m.segments)
		if err := m.add(s.Map, start); err != nil {
			m.segments = m.segments[:kept]
			m.flawed(fmt.Errorf("section %d: %w", i+1, err))
		}
	}
	return nil
}

// after returns a position in a section as one in the whole file.
func (p Position) after(offset Position) Position {
	if p.Line == 0 {
		p.Column += offset.Column
	}
	p.Line += offset.Line
	return p
}

func unmapped(at Position) segment {
	return segment{line: int32(at.Line), column: int32(at.Column), source: -1, name: -1}
}

func (m *Map) flawed(err error) { m.Flaw = cmp.Or(m.Flaw, err) }

// underRoot returns an entry of "sources" with the source root before it, or "" for one that is null.
//
// https://tc39.es/ecma426/#sec-sources
func underRoot(root string, item any) string {
	source, _ := item.(string)
	if source == "" || root == "" {
		return source
	}
	return strings.TrimSuffix(root, "/") + "/" + source
}

// Find returns the last mapping on a position's line that is not after it, if that has an original.
func (m *Map) Find(at Position) (Mapping, bool) {
	next := sort.Search(len(m.segments), func(i int) bool { return m.segments[i].generated().compare(at) > 0 })
	if next == 0 {
		return Mapping{}, false
	}
	s := m.segments[next-1]
	if int(s.line) != at.Line || s.source < 0 || m.sources[s.source].name == "" {
		return Mapping{}, false
	}
	found := Mapping{
		Generated: s.generated(),
		Original:  Position{int(s.originalLine), int(s.originalColumn)},
		Source:    m.sources[s.source].name,
		Content:   m.sources[s.source].content,
		Ignored:   m.sources[s.source].ignored,
	}
	if s.name >= 0 {
		found.Name = m.names[s.name]
	}
	return found, true
}
