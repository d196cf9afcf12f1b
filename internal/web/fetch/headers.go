package fetch

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/mimetype"
)

// Headers is a header list. The zero value is empty.
//
// https://fetch.spec.whatwg.org/#headers-class
type Headers struct {
	values map[string][]string // by name, in lower case
	guard  guard
	sorted [][2]string // nil after a change
}

var (
	errHeaderName  = errors.New("the name of a header is not valid")
	errHeaderValue = errors.New("the value of a header is not valid")
	errImmutable   = errors.New("the headers cannot be changed")
)

// HeadersOf returns those of an answer from the network.
func HeadersOf(answer *network.Response) *Headers {
	return &Headers{values: VisibleHeader(answer), guard: immutable}
}

// All returns the values of a header.
func (h *Headers) All(name string) ([]string, error) {
	if !mimetype.IsToken(name) {
		return nil, errHeaderName
	}
	return h.values[infra.Lower(name)], nil
}

// Get returns the values of a header as one, and whether there are any.
//
// https://fetch.spec.whatwg.org/#concept-header-list-get
func (h *Headers) Get(name string) (string, bool) {
	values := h.values[infra.Lower(name)]
	return strings.Join(values, ", "), values != nil
}

// Append adds a value to a header.
func (h *Headers) Append(name, value string) error {
	return h.put(name, h.values[infra.Lower(name)], value)
}

// Set replaces the values of a header.
func (h *Headers) Set(name, value string) error { return h.put(name, nil, value) }

func (h *Headers) put(name string, earlier []string, value string) error {
	value = strings.Trim(value, " \t\r\n")
	if err := h.validate(name, value); err != nil {
		return err
	}
	name = infra.Lower(name)
	if !h.guard.admits(name, earlier, value) {
		return nil
	}
	if h.values == nil {
		h.values = map[string][]string{}
	}
	h.values[name] = append(earlier, value)
	h.sorted = nil
	return nil
}

// Delete removes a header.
func (h *Headers) Delete(name string) error {
	if err := h.validate(name, ""); err != nil {
		return err
	}
	delete(h.values, infra.Lower(name))
	h.sorted = nil
	return nil
}

// https://fetch.spec.whatwg.org/#headers-validate
func (h *Headers) validate(name, value string) error {
	switch {
	case !mimetype.IsToken(name):
		return errHeaderName
	case strings.ContainsFunc(value, func(c rune) bool { return c == 0 || c == '\r' || c == '\n' || c > 0xFF }):
		return errHeaderValue
	case h.guard == immutable:
		return errImmutable
	}
	return nil
}

// Sorted returns a pair for each header, and one for each cookie. The caller must not change them.
//
// https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
func (h *Headers) Sorted() [][2]string {
	if h.sorted != nil {
		return h.sorted
	}
	for _, name := range slices.Sorted(maps.Keys(h.values)) {
		values := h.values[name]
		if name != "set-cookie" {
			values = []string{strings.Join(values, ", ")}
		}
		for _, value := range values {
			h.sorted = append(h.sorted, [2]string{name, value})
		}
	}
	return h.sorted
}

func (h *Headers) clone() *Headers {
	clone := &Headers{values: maps.Clone(h.values), guard: h.guard}
	for name, values := range clone.values {
		clone.values[name] = slices.Clone(values)
	}
	return clone
}

// guarded returns a list with those of the pairs that a guard admits.
//
// https://fetch.spec.whatwg.org/#concept-headers-fill
func guarded(g guard, pairs [][2]string) (*Headers, error) {
	h := &Headers{guard: g}
	for _, pair := range pairs {
		if err := h.Append(pair[0], pair[1]); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// NewHeaders returns a list of any headers.
func NewHeaders(pairs [][2]string) (*Headers, error) { return guarded(unguarded, pairs) }
