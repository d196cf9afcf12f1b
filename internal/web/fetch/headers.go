package fetch

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/infra"
)

// Headers is a header list. The zero value is empty.
//
// NOT MODELLED: the names that a browser does not let a script set. No header reaches a server.
//
// https://fetch.spec.whatwg.org/#headers-class
type Headers struct {
	values    map[string][]string // by name, in lower case
	immutable bool
}

var (
	errHeaderName  = errors.New("the name of a header is not valid")
	errHeaderValue = errors.New("the value of a header is not valid")
	errImmutable   = errors.New("the headers cannot be changed")
)

// HeadersOf returns those of an answer from the network.
func HeadersOf(answer *network.Response) *Headers {
	return &Headers{values: VisibleHeader(answer), immutable: true}
}

// https://httpwg.org/specs/rfc9110.html#tokens
func isToken(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool {
		return c <= ' ' || c > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c)
	})
}

// All returns the values of a header.
func (h *Headers) All(name string) ([]string, error) {
	if !isToken(name) {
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
	if h.values == nil {
		h.values = map[string][]string{}
	}
	h.values[infra.Lower(name)] = append(earlier, value)
	return nil
}

// Delete removes a header.
func (h *Headers) Delete(name string) error {
	if err := h.validate(name, ""); err != nil {
		return err
	}
	delete(h.values, infra.Lower(name))
	return nil
}

// https://fetch.spec.whatwg.org/#headers-validate
func (h *Headers) validate(name, value string) error {
	switch {
	case !isToken(name):
		return errHeaderName
	case strings.ContainsFunc(value, func(c rune) bool { return c == 0 || c == '\r' || c == '\n' || c > 0xFF }):
		return errHeaderValue
	case h.immutable:
		return errImmutable
	}
	return nil
}

// Sorted returns a pair for each header, and one for each cookie.
//
// https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
func (h *Headers) Sorted() (pairs [][2]string) {
	for _, name := range slices.Sorted(maps.Keys(h.values)) {
		values := h.values[name]
		if name != "set-cookie" {
			values = []string{strings.Join(values, ", ")}
		}
		for _, value := range values {
			pairs = append(pairs, [2]string{name, value})
		}
	}
	return pairs
}

func (h *Headers) clone() *Headers {
	clone := &Headers{values: maps.Clone(h.values), immutable: h.immutable}
	for name, values := range clone.values {
		clone.values[name] = slices.Clone(values)
	}
	return clone
}
