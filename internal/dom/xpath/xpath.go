// Package xpath evaluates XPath 1.0 on the tree, through package github.com/antchfx/xpath.
//
// https://dom.spec.whatwg.org/#xpath
package xpath

import (
	"fmt"

	"github.com/antchfx/xpath"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/lazy"
)

// An Expression is an expression that has been parsed.
type Expression struct{ compiled *xpath.Expr }

// Parse parses an expression. resolve returns the namespace of a prefix, or "".
func Parse(text string, resolve func(prefix string) string) (*Expression, error) {
	var namespaces map[string]string
	for _, m := range prefixes().FindAllStringSubmatch(text, -1) {
		prefix := m[1]
		if prefix == "" {
			continue
		}
		if namespaces == nil {
			namespaces = map[string]string{}
		}
		namespaces[prefix] = resolve(prefix)
		if namespaces[prefix] == "" {
			return nil, dom.Errorf("NamespaceError", "the prefix %q has no namespace", prefix)
		}
	}
	compiled, err := xpath.CompileWithNS(text, namespaces)
	if err != nil {
		return nil, dom.Errorf("SyntaxError", "%q is not a valid XPath expression", text)
	}
	return &Expression{compiled}, nil
}

// prefixes also matches strings, so as to pass over what is inside them.
var prefixes = lazy.Regexp(`"[^"]*"|'[^']*'|([\pL_][\pL\d_.-]*):[\pL_*]`)

// maxMoves bounds an evaluation, since each nested predicate multiplies its work.
const maxMoves = 10_000_000

// Evaluate returns the expression's value at a node. It adds to searched the moves that it makes through the tree.
func (x *Expression) Evaluate(context *dom.Node, wanted Type, searched *uint64) (*Result, error) {
	limit := *searched + maxMoves
	value, err := x.evaluate(context, func() {
		*searched++
		if *searched > limit {
			panic("it takes too many steps")
		}
	})
	if err != nil {
		return nil, err
	}
	return newResult(value, wanted, context.Document())
}

// evaluate returns a bool, a float64, a string, or nodes in tree order.
func (x *Expression) evaluate(context *dom.Node, step func()) (result any, err error) {
	// The library panics at arguments of the wrong type.
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case string, error:
			err = fmt.Errorf("the expression cannot be evaluated: %v", thrown)
		default:
			panic(thrown)
		}
	}()
	shared := &evaluation{step: step, ids: map[*dom.Node]uint64{}}
	result = x.compiled.Evaluate(&navigator{shared, context})
	found, isNodes := result.(*xpath.NodeIterator)
	if !isNodes {
		if count, ok := result.(int); ok {
			return float64(count), nil
		}
		return result, nil
	}
	wanted := map[*dom.Node]bool{}
	for found.MoveNext() {
		wanted[found.Current().(*navigator).at] = true
	}
	return inTreeOrder(wanted), nil
}

// inTreeOrder sorts nodes of one tree, by walking only the branches that lead to them.
func inTreeOrder(wanted map[*dom.Node]bool) (nodes []*dom.Node) {
	var root *dom.Node
	onPath := map[*dom.Node]bool{}
	for n := range wanted {
		for ; n != nil && !onPath[n]; n = parent(n) {
			onPath[n] = true
			if parent(n) == nil {
				root = n
			}
		}
	}
	var visit func(n *dom.Node)
	visit = func(n *dom.Node) {
		if !onPath[n] {
			return
		}
		if wanted[n] {
			nodes = append(nodes, n)
		}
		for i := range n.Attrs() {
			visit(n.AttrNode(i))
		}
		for child := range n.Children() {
			visit(child)
		}
	}
	visit(root)
	return nodes
}
