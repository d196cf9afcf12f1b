package xpath

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Type is the form that a result is wanted in.
type Type int

// The types, with the values of XPathResult's constants.
const (
	Any Type = iota
	Number
	String
	Boolean
	UnorderedIterator
	OrderedIterator
	UnorderedSnapshot
	OrderedSnapshot
	AnyNode
	FirstNode
)

// A Result is the value of an expression.
//
// https://dom.spec.whatwg.org/#interface-xpathresult
type Result struct {
	Type  Type
	Value any         // a float64, a string or a bool
	Nodes []*dom.Node // in tree order; of an iterator, those that are left

	document *dom.Document
	version  uint64
}

func newResult(value any, wanted Type, d *dom.Document) (*Result, error) {
	r := &Result{Type: wanted, document: d, version: d.Version()}
	if wanted == Any {
		r.Type = typeOf(value)
	}
	nodes, isNodes := value.([]*dom.Node)
	switch {
	case r.Type == Number:
		r.Value = toNumber(value)
	case r.Type == String:
		r.Value = toString(value)
	case r.Type == Boolean:
		r.Value = toBoolean(value)
	case r.Type > FirstNode:
		return nil, dom.Errorf("NotSupportedError", "there is no such type of result")
	case !isNodes:
		return nil, errors.New("the result is not a set of nodes")
	default:
		r.Nodes = nodes
	}
	return r, nil
}

func typeOf(value any) Type {
	switch value.(type) {
	case float64:
		return Number
	case string:
		return String
	case bool:
		return Boolean
	}
	return UnorderedIterator
}

// https://www.w3.org/TR/xpath-10/#function-string
func toString(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case bool:
		return strconv.FormatBool(value)
	case float64:
		return strings.NewReplacer("+Inf", "Infinity", "-Inf", "-Infinity").Replace(microsyntax.FormatFloat(value))
	case []*dom.Node:
		if len(value) > 0 {
			return value[0].TextContent()
		}
	}
	return ""
}

// https://www.w3.org/TR/xpath-10/#function-number
func toNumber(value any) float64 {
	switch value {
	case true:
		return 1
	case false:
		return 0
	}
	if number, isNumber := value.(float64); isNumber {
		return number
	}
	if number, ok := microsyntax.ValidFloat(strings.Trim(toString(value), infra.Whitespace)); ok {
		return number
	}
	return math.NaN()
}

// https://www.w3.org/TR/xpath-10/#function-boolean
func toBoolean(value any) bool {
	switch value := value.(type) {
	case float64:
		return value != 0 && !math.IsNaN(value)
	case string:
		return value != ""
	case []*dom.Node:
		return len(value) > 0
	}
	return value == true
}

// Require returns an error unless the result has one of some types.
func (r *Result) Require(types ...Type) error {
	if !slices.Contains(types, r.Type) {
		return errors.New("the result is of another type")
	}
	return nil
}

// Stale reports whether the result is an iterator whose document has changed.
func (r *Result) Stale() bool {
	return r.Require(UnorderedIterator, OrderedIterator) == nil && r.version != r.document.Version()
}

// Next returns an iterator's next node, or nil.
func (r *Result) Next() (*dom.Node, error) {
	if r.Stale() {
		return nil, dom.Errorf("InvalidStateError", "the document has changed since the result was made")
	}
	if err := r.Require(UnorderedIterator, OrderedIterator); err != nil || len(r.Nodes) == 0 {
		return nil, err
	}
	n := r.Nodes[0]
	r.Nodes = r.Nodes[1:]
	return n, nil
}
