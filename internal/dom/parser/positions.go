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
	original string
	size     int   // of the input
	intact   int   // how many bytes at the end of the input come straight from the file
	lines    []int // the offset of each line of original
	// The last position that was asked for, since a minified page is one long line:
	lastOffset int
	last       Position
}

func newSourceFile(source string) *sourceFile {
	f := &sourceFile{original: source, size: len(source), intact: len(source)}
	offset := 0
	for line := range strings.Lines(source + "\n") {
		f.lines = append(f.lines, offset)
		offset += len(line)
	}
	return f
}

// update takes the size of the input, and of its part after the insertion point.
func (f *sourceFile) update(size, rest int) {
	f.size = size
	f.intact = min(f.intact, rest)
}

func (f *sourceFile) origin(tag *startTag) Origin {
	inOriginal := func(offset int) int { return len(f.original) - min(f.size-offset, f.intact) }
	return Origin{f, inOriginal(tag.offset), inOriginal(tag.offset + tag.length)}
}

func (f *sourceFile) position(offset int) Position {
	line := sort.SearchInts(f.lines, offset+1)
	if line != f.last.Line || offset < f.lastOffset {
		f.last = Position{line, 1}
		f.lastOffset = f.lines[line-1]
	}
	for _, character := range f.original[f.lastOffset:offset] {
		f.last.Column += utf16.RuneLen(character)
	}
	f.lastOffset = offset
	return f.last
}

// A startTag is the place of a tag in the parser's input.
type startTag struct {
	index          int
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

func isScripted(t markup.Token) bool {
	attributes := t.AfterName()
	return t.Name == "script" || t.Name == "style" ||
		strings.Contains(infra.Lower(attributes), "on") && handlerAttribute().MatchString(attributes)
}

// isMarked reports whether a start tag inside so many tables gets the marker.
func isMarked(t markup.Token, tables int) bool {
	return tables > 0 || !slices.Contains(formatting, t.Name) || isScripted(t)
}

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
			if isMarked(t, tables) {
				marked.WriteString(strings.TrimSuffix(t.Raw, attributes))
				marked.WriteString(markup.MarkerAttribute(marker, len(tags)))
				tag := startTag{index: len(tags), offset: t.Offset, length: len(t.Raw), scripted: isScripted(t)}
				tags = append(tags, tag)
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
