package weburl

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// Params are names with values, in order: the state of URLSearchParams. The zero value is empty.
//
// https://url.spec.whatwg.org/#interface-urlsearchparams
type Params struct {
	pairs [][2]string
	url   *URL // whose query it is, if any
}

// NewParams returns a list that takes over the pairs.
func NewParams(pairs [][2]string) *Params { return &Params{pairs: pairs} }

// Pairs returns the list, which the caller must not change.
func (p *Params) Pairs() [][2]string { return p.pairs }

// All returns the values of a name.
func (p *Params) All(name string) (values []string) {
	for _, pair := range p.pairs {
		if pair[0] == name {
			values = append(values, pair[1])
		}
	}
	return values
}

// Has reports whether a pair has the name, and the value unless that is nil.
func (p *Params) Has(name string, value *string) bool {
	return slices.ContainsFunc(p.pairs, matching(name, value))
}

// Delete removes the pairs that [Params.Has] would find.
func (p *Params) Delete(name string, value *string) {
	p.update(slices.DeleteFunc(p.pairs, matching(name, value)))
}

// Append adds a pair at the end.
func (p *Params) Append(name, value string) { p.update(append(p.pairs, [2]string{name, value})) }

// Set gives a name one value, in the place of its first.
func (p *Params) Set(name, value string) {
	named := matching(name, nil)
	at := slices.IndexFunc(p.pairs, named)
	if at < 0 {
		at = len(p.pairs)
	}
	p.update(slices.Insert(slices.DeleteFunc(p.pairs, named), at, [2]string{name, value}))
}

// Sort orders the pairs by the code units of their names.
func (p *Params) Sort() {
	slices.SortStableFunc(p.pairs, func(a, b [2]string) int {
		return slices.Compare(infra.UTF16(a[0]), infra.UTF16(b[0]))
	})
	p.update(p.pairs)
}

func matching(name string, value *string) func([2]string) bool {
	return func(pair [2]string) bool { return pair[0] == name && (value == nil || pair[1] == *value) }
}

// https://url.spec.whatwg.org/#concept-urlsearchparams-update
func (p *Params) update(pairs [][2]string) {
	p.pairs = pairs
	if p.url != nil {
		u := p.url.parsed()
		u.SetSearch(p.String())
		p.url.href = u.Href(false)
	}
}

// Package url follows an older standard in these two.
var mendEscapes = strings.NewReplacer("~", "%7E", "%2A", "*")

// String returns the list as a query.
//
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (p *Params) String() string {
	fields := sequences.Map(p.pairs, func(pair [2]string) string {
		return url.QueryEscape(pair[0]) + "=" + url.QueryEscape(pair[1])
	})
	return mendEscapes.Replace(strings.Join(fields, "&"))
}

// ParseQuery returns the pairs of a query that has no leading "?".
//
// https://url.spec.whatwg.org/#concept-urlencoded-parser
func ParseQuery(query string) (pairs [][2]string) {
	for field := range strings.SplitSeq(query, "&") {
		if field != "" {
			name, value, _ := strings.Cut(field, "=")
			pairs = append(pairs, [2]string{decode(name), decode(value)})
		}
	}
	return pairs
}

func decode(s string) string {
	text, _ := unicode.UTF8.NewDecoder().String(fetch.PercentDecode(strings.ReplaceAll(s, "+", " ")))
	return text
}
