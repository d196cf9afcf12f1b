package stepper

import (
	"strings"

	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

// tables hold what many steps share.
type tables struct {
	sites  table[trace.Site]
	items  table[item]
	queues table[queue]
}

// A table numbers distinct values from 1, so that 0 can stand for none.
type table[T comparable] struct {
	values  []T
	numbers map[T]int
}

func (t *table[T]) add(value T) int {
	if t.numbers == nil {
		t.numbers = map[T]int{}
	}
	if t.numbers[value] == 0 {
		t.values = append(t.values, value)
		t.numbers[value] = len(t.values)
	}
	return t.numbers[value]
}

func (t *tables) place(site *trace.Site) int {
	if site == nil {
		return 0
	}
	return t.sites.add(*site)
}

func (t *tables) stack(sites []*trace.Site) (places []int) {
	for _, site := range sites {
		places = append(places, t.place(site))
	}
	return places
}

// A place is a site in its original source.
type place struct {
	File     int    `json:"file"`
	Line     int    `json:"line"`
	Function string `json:"function,omitempty"`
	Library  bool   `json:"library,omitempty"`
	// Excerpt is the code from there on, if the line is too long to show.
	Excerpt string `json:"excerpt,omitempty"`
}

// A file has the lines of a source, by number. A long one has only those near its places.
type file struct {
	Name  string         `json:"name"`
	Lines map[int]string `json:"lines"`
}

const (
	wholeFile   = 400 // lines
	nearby      = 10  // lines
	longestLine = 240 // bytes
)

// sources returns the place of each site, and the files that they are in.
func (r *Recorder) sources() (places []place, files []file) {
	maps := r.Locator.Maps
	var urls table[string]
	for _, site := range r.sites.values {
		lines, at := maps.Lines(&site)
		p := place{File: urls.add(at.URL) - 1, Line: at.Line, Function: report.Brief(at.Function, maxName)}
		p.Library = maps.Library(&site) != ""
		if p.File == len(files) {
			files = append(files, file{report.Brief(report.Files{}.Name(at.URL), 2*maxName), map[int]string{}})
		}
		first := max(at.Line-nearby, 1)
		last := min(at.Line+nearby, len(lines))
		if len(lines) <= wholeFile && len(files[p.File].Lines) == 0 {
			first = 1
			last = len(lines)
		}
		for number := first; number <= last; number++ {
			text := lines[number-1]
			if len(text) > longestLine {
				text = strings.ToValidUTF8(text[:longestLine], "") + "…"
				if number == at.Line {
					p.Excerpt = maps.Excerpt(&site)
				}
			}
			files[p.File].Lines[number] = text
		}
		places = append(places, p)
	}
	return places, files
}
