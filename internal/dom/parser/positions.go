package parser

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"

	"golang.org/x/net/html"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A Position is a place in a document's source, counted from 1 in lines and UTF-16 units.
type Position struct{ Line, Column int }

// An Origin says where in the source the [Parser] found an element.
type Origin struct {
	file       *sourceFile
	start, end int // of the start tag, in the original source; empty for written markup
}

var origins dom.Key[Origin]

// OriginOf returns where the document's parser found the element, or nil if it did not make it.
// Only scripts, styles and elements with an event handler attribute keep one.
func OriginOf(n *dom.Node) *Origin { return origins.Peek(n) }

// Content returns the position just after the start tag. Markup from
// document.write has the position of the insertion point.
func (o *Origin) Content() Position { return o.file.position(o.end) }

// Attribute returns the position of an attribute's value.
func (o *Origin) Attribute(name string) Position {
	value := regexp.MustCompile(`(?i)[\s"'/]` + regexp.QuoteMeta(name) + `\s*=\s*["']?`)
	if found := value.FindStringIndex(o.file.original[o.start:o.end]); found != nil {
		return o.file.position(o.start + found[1])
	}
	return o.file.position(o.start)
}

// A sourceFile relates the parser's input, which document.write adds to, to the file.
type sourceFile struct {
	original, current string
	intact            int   // how many bytes at the end of current come straight from the file
	lines             []int // the offset of each line of original
}

func newSourceFile(source string) *sourceFile {
	f := &sourceFile{original: source, current: source, intact: len(source)}
	offset := 0
	for line := range strings.Lines(source + "\n") {
		f.lines = append(f.lines, offset)
		offset += len(line)
	}
	return f
}

func (f *sourceFile) update(beforeInsertionPoint, rest string) {
	f.current = beforeInsertionPoint + rest
	f.intact = min(f.intact, len(rest))
}

func (f *sourceFile) origin(tag *startTag) Origin {
	inOriginal := func(offset int) int { return len(f.original) - min(len(f.current)-offset, f.intact) }
	return Origin{f, inOriginal(tag.offset), inOriginal(tag.offset + tag.length)}
}

func (f *sourceFile) position(offset int) Position {
	line := sort.SearchInts(f.lines, offset+1)
	column := 1
	for _, character := range f.original[f.lines[line-1]:offset] {
		column += utf16.RuneLen(character)
	}
	return Position{line, column}
}

// A startTag is the place of a tag in the parser's input.
type startTag struct {
	offset, length int
	end            int  // for a script, the offset after its end tag
	form           *int // for a control, the offset of the form tag that is open around it, if any
	scripted       bool // whether it holds code, in its content or in an event handler attribute
	claimed        bool // misnested markup copies elements, and only one can have the place
}

// marker is the attribute that carries a tag's index through package html, which keeps no positions.
const marker = "loopsim:tag"

var (
	handlerAttribute = lazy.Regexp(`(?i)[\s"'/]on[a-z]+\s*=`)
	// The parser limits repeats of these by comparing their attributes, which a marker would defeat.
	formatting = infra.Fields("a b big code em font i nobr s small strike strong tt u")
	controls   = infra.Fields("button fieldset input object output select textarea")
)

// markStartTags adds the marker to the start tags of source, and lists them.
func markStartTags(source string) (string, []startTag) {
	var (
		marked  strings.Builder
		tags    []startTag
		tables  int   // open tables, out of which content may be moved
		scripts []int // the indices of the open ones, of which SVG can have several
		form    *int
	)
	for t := range markup.Tokenize(source, 0) {
		rest := t.Raw
		if t.Starts() {
			attributes := t.AfterName()
			hasHandler := len(attributes) > 1 && handlerAttribute().MatchString(attributes)
			scripted := t.Name == "script" || t.Name == "style" || hasHandler
			if scripted || tables > 0 || !slices.Contains(formatting, t.Name) {
				marked.WriteString(strings.TrimSuffix(t.Raw, attributes))
				marked.WriteString(markup.MarkerAttribute(marker, len(tags)))
				tags = append(tags, startTag{offset: t.Offset, length: len(t.Raw), scripted: scripted})
				rest = attributes
			}
			if t.Name == "script" {
				scripts = append(scripts, len(tags)-1)
			}
			if form != nil && slices.Contains(controls, t.Name) {
				tags[len(tags)-1].form = form
			} else if form == nil && t.Name == "form" {
				form = new(t.Offset)
			}
		} else if t.Name == "form" {
			form = nil
		}
		closes := t.Kind == html.EndTagToken || t.Kind == html.SelfClosingTagToken && t.InForeignContent
		if last := len(scripts) - 1; t.Name == "script" && closes && last >= 0 {
			tags[scripts[last]].end = t.Offset + len(t.Raw)
			scripts = scripts[:last]
		}
		if t.Name == "table" {
			tables = t.DepthAfter(tables)
		}
		marked.WriteString(rest)
	}
	return marked.String(), tags
}

var strayMarker = lazy.Regexp(` ` + marker + `="\d+"`)

// unmark removes the marker from a parsed node, and returns the tag that it named, if any.
func unmark(parsed *html.Node, tags []startTag) *startTag {
	if parsed.Type != html.ElementNode && strings.Contains(parsed.Data, marker) {
		// Inside foreign content, the tokenizer alone can take text for a tag.
		parsed.Data = strayMarker().ReplaceAllString(parsed.Data, "")
	}
	i := markup.TakeMarker(parsed, marker, len(tags))
	if i < 0 || tags[i].claimed {
		return nil
	}
	tags[i].claimed = true
	return &tags[i]
}
