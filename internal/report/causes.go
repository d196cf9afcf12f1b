package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/rendering/jank"
)

// A Cause is a part of the time of an interaction, a long frame or the run. See [jank.Cause].
type Cause struct {
	Kind jank.CauseKind `json:"kind"`
	Ms   float64        `json:"ms"`
	// Key is the same in another build of the page, and for all lines of one function.
	Key       string `json:"key"`
	At        *Place `json:"at,omitempty"`
	Source    string `json:"source,omitempty"` // the text of that line
	From      *Place `json:"from,omitempty"`
	Name      string `json:"name,omitempty"`
	Change    string `json:"change,omitempty"`
	ChangedAt *Place `json:"changedAt,omitempty"`
	Count     int    `json:"count"`
	Size      int    `json:"size,omitempty"`
	Order     int    `json:"order,omitempty"`
}

// How many causes a report stores. Those of interactions and of the run are compared with later runs, for which the
// functions that hardly ran matter too.
const (
	causesOfFrame       = 10
	causesOfInteraction = 100
	causesOfRun         = 1000
)

// causes converts the first causes of a list, and its libraries.
func (l Locator) causes(all []jank.Cause, limit int) []Cause {
	var kept []jank.Cause
	for i, c := range all {
		if i < limit || c.Kind == jank.LibraryCode && len(kept) < 2*limit {
			kept = append(kept, c)
		}
	}
	return each(kept, l.cause)
}

func (l Locator) cause(c jank.Cause) Cause {
	converted := Cause{
		Kind:      c.Kind,
		Ms:        float64(c.Time.Round(10*time.Microsecond)) / float64(time.Millisecond),
		At:        l.place(c.Site),
		From:      l.place(c.Caller),
		Name:      Brief(c.Name, 200),
		Change:    Brief(c.Change, 200),
		ChangedAt: l.place(c.ChangedAt),
		Count:     c.Count,
		Size:      c.Size,
		Order:     c.Order,
	}
	if c.ChangedAt != nil && l.Maps != nil && l.Maps.Library(c.ChangedAt) != "" {
		converted.ChangedAt = nil // a framework makes all its changes in the same few places
	}
	if c.Site != nil && l.Maps != nil {
		converted.Source = l.Maps.Excerpt(c.Site)
	}
	converted.Key = string(c.Kind) + " " + l.identify(c, converted)
	return converted
}

// identify names a cause without line numbers, a bundler's hashes or the build's folder, which may all change.
func (l Locator) identify(c jank.Cause, converted Cause) string {
	switch {
	case c.Kind == jank.LibraryCode || c.Kind == jank.StyleWork:
		return cmp.Or(converted.Name, converted.Change)
	case c.Site == nil:
		return ""
	}
	name := converted.At.Function
	// The code at the top of a bundle starts with the bundler's own.
	if start := cmp.Or(c.Site.Definition, c.Site); name == "" && l.Maps != nil && l.Maps.Library(start) == "" {
		name = l.Maps.Excerpt(start)
	}
	file := c.Site.URL
	if l.Maps != nil {
		file = l.Maps.Original(c.Site).URL
	}
	if fetch.WithoutQuery(file) == fetch.WithoutQuery(l.Address) {
		file = "the page"
	}
	return withoutHash(Files{}.Name(file)) + " " + name
}

var bundleHash = lazy.Regexp(`[-.][\w-]{8}(?:[0-9a-f]{8,12})?(\.m?js)$`)

func withoutHash(file string) string { return bundleHash().ReplaceAllString(file, "$1") }

// unit returns what a cause counts.
func (c Cause) unit() string {
	return map[jank.CauseKind]string{jank.StyleWork: "restyle", jank.LayoutWork: "layout"}[c.Kind]
}

// title says what a cause is, with no figure.
func (c Cause) title() string {
	switch {
	case c.Kind == jank.OwnCode:
		return c.At.String()
	case c.Kind == jank.LibraryCode:
		return "the library " + Brief(c.Name, 60)
	case c.Kind == jank.StyleWork && c.Name != "" && c.At != nil:
		return "style for the rule " + Brief(c.Name, 80) + " (" + c.At.String() + ")"
	case c.Kind == jank.StyleWork && c.Name != "":
		return "style for the browser's rule " + Brief(c.Name, 80)
	case c.Kind == jank.LayoutWork && c.At != nil:
		return "layout forced by " + c.At.String()
	}
	return string(c.Kind)
}

// remark says what made style or layout necessary, or shows the line of a function that has no name. It may be "".
func (c Cause) remark() string {
	switch {
	case c.Kind == jank.OwnCode && c.At.Function == "":
		return Brief(c.Source, 100)
	case c.Change == "":
		return ""
	case c.ChangedAt != nil:
		return "after " + Brief(c.Change, 80) + ", by " + c.ChangedAt.String()
	}
	return "after " + Brief(c.Change, 80)
}

func (c Cause) sizeUnit() string {
	if c.Kind == jank.LayoutWork {
		return "box"
	}
	return "element"
}

// causes lists the worst causes that are the page's own, and then its libraries. If those took the time, it names the
// functions that they called most, which is what the page can change.
func (w *writer) causes(all []Cause, totalMs float64) {
	const shown, often = 4, 100
	isLibrary := func(c Cause) bool { return c.Kind == jank.LibraryCode }
	own := slices.DeleteFunc(slices.Clone(all), isLibrary)
	libraries := all[len(own):]
	if len(own) > 0 && len(libraries) > 0 && libraries[0].Ms > 2*own[0].Ms {
		functions, _ := byKey(own)
		functions = slices.DeleteFunc(functions, func(c Cause) bool {
			return c.Kind != jank.OwnCode || c.Count < often || c.At.Function == ""
		})
		slices.SortStableFunc(functions, func(a, b Cause) int { return a.Order - b.Order })
		for _, c := range functions[:min(len(functions), 2)] {
			w.cause(c)
			own = slices.DeleteFunc(own, func(other Cause) bool { return other.Key == c.Key })
		}
	}
	for i, c := range own[:min(len(own), shown)] {
		if i == 0 && c.Ms >= 1 || c.Ms >= totalMs/20 {
			w.cause(c)
		}
	}
	for _, c := range libraries {
		if c.Ms >= totalMs/10 {
			w.cause(c)
		}
	}
}

// counts says how often a cause ran and on how much, or returns "".
func (c Cause) counts() string {
	var counts []string
	if c.Size > 0 {
		counts = append(counts, many(c.Size, c.sizeUnit()))
	}
	if c.Count > 1 && c.Kind != jank.LibraryCode {
		counts = append(counts, many(c.Count, cmp.Or(c.unit(), "call")))
	}
	return strings.Join(counts, " in ")
}

func (w *writer) cause(c Cause) {
	text := c.title()
	switch c.Kind {
	case jank.OwnCode:
		text = "in " + text
		if c.From != nil {
			text += w.Faint(", from " + c.From.String())
		}
	case jank.LibraryCode:
		text = w.Faint("in " + text)
	}
	if counts := c.counts(); counts != "" {
		text += ": " + counts
	}
	w.detail(c.Ms, text)
	if remark := c.remark(); remark != "" {
		w.line("%20s%s", "", w.Faint(remark))
	}
}
