// Package report turns trace events into text for people.
package report

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// Files names the files of a page as its user would: by their paths, from the folder that is served.
type Files struct {
	Root string
	// Page is the file that was loaded at Address, whose inline scripts have that as their URL. Both may be empty.
	Page, Address string
}

// Name returns the path of a file of the root, or else the URL.
func (f Files) Name(url string) string {
	if !strings.HasPrefix(url, fetch.Origin+"/") {
		return fetch.Short(url)
	}
	url = fetch.WithoutQuery(url)
	if url == fetch.WithoutQuery(f.Address) {
		return filepath.Join(f.Root, f.Page)
	}
	if strings.HasSuffix(url, "/") {
		url += "index.html"
	}
	return filepath.Join(f.Root, fetch.Short(url))
}

// Place returns a site as file:line:column.
func (f Files) Place(site *trace.Site) string {
	return trace.Site{URL: f.Name(site.URL), Line: site.Line, Column: site.Column}.String()
}

// Line returns a site as file:line, without the folder that is served.
func Line(site *trace.Site) string { return fmt.Sprintf("%s:%d", Files{}.Name(site.URL), site.Line) }

// At returns a message that starts with its place, if it has one.
func (f Files) At(site *trace.Site, message string) string {
	if site == nil {
		return message
	}
	return f.Place(site) + ": " + message
}

// Pending lists work by kind and place, with counts.
func (f Files) Pending(work []agent.Work) string {
	const shown = 5
	var kinds []string
	counts := map[string]int{}
	for _, w := range work {
		if w.Site != nil {
			w.Name += " (" + f.Place(w.Site) + ")"
		}
		counts[w.Name]++
		if counts[w.Name] == 1 {
			kinds = append(kinds, w.Name)
		}
	}
	var parts []string
	for _, kind := range kinds[:min(len(kinds), shown)] {
		if counts[kind] > 1 {
			kind = fmt.Sprintf("%d × %s", counts[kind], kind)
		}
		parts = append(parts, kind)
	}
	if len(kinds) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(kinds)-shown))
	}
	return strings.Join(parts, ", ")
}

// Inert escapes the characters with which a page's text could control a terminal.
func Inert(text string) string {
	if !strings.ContainsFunc(text, isActive) && utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isActive(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isActive(r rune) bool {
	if r > unicode.MaxLatin1 {
		return unicode.Is(unicode.Bidi_Control, r)
	}
	return r != '\n' && r != '\t' && unicode.IsControl(r)
}

// Brief returns a page's text as one inert line of at most a number of characters.
func Brief(text string, limit int) string {
	var words []string
	room := utf8.UTFMax * (limit + 1) // a text can be a whole bundle
	for word := range strings.FieldsSeq(text) {
		words = append(words, word[:min(len(word), room)])
		if room -= len(word); room <= 0 {
			break
		}
	}
	characters := []rune(Inert(strings.Join(words, " ")))
	if len(characters) > limit {
		return string(characters[:limit-1]) + "…"
	}
	return string(characters)
}

// A Style marks text up for a terminal. The zero value leaves it plain.
type Style struct{ Colour bool }

func (s Style) mark(code, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Bold is for headings.
func (s Style) Bold(text string) string { return s.mark("1", text) }

// Faint is for detail.
func (s Style) Faint(text string) string { return s.mark("2", text) }

// Red is for what went wrong.
func (s Style) Red(text string) string { return s.mark("31", text) }

// Green is for a page's own output, and for what went right.
func (s Style) Green(text string) string { return s.mark("32", text) }
