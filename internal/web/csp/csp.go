// Package csp reads Content Security Policies, and tells what they forbid.
//
// Only eval is refused. All else goes ahead with a gap: a page here often stands for a site at another origin, whose
// name the policy may give.
//
// NOT MODELLED: reports of violations, Trusted Types, and the policies of workers and of blank frames.
//
// https://w3c.github.io/webappsec-csp/
package csp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// A policy has the sources of each directive.
type policy map[string]sources

var policiesOf dom.Key[[]policy]

// maxPolicies bounds the time of a check.
const maxPolicies = 32

// Enforce gives a document the policies of a header or of a meta element.
//
// https://w3c.github.io/webappsec-csp/#parse-serialized-policy
func Enforce(d *dom.Document, list string) {
	for text := range strings.SplitSeq(list, ",") {
		p := policy{}
		for directive := range strings.SplitSeq(text, ";") {
			words := infra.Fields(directive)
			if len(words) > 0 && p[infra.Lower(words[0])] == nil {
				p[infra.Lower(words[0])] = words[1:]
			}
		}
		if len(p) > 0 {
			if all := policiesOf.Of(d.Node); len(*all) < maxPolicies {
				*all = append(*all, p)
			}
		}
	}
}

// A Kind is what a directive governs.
type Kind struct{ noun, directives string }

// The kinds, each with its directives from the first that counts to the last.
//
// https://w3c.github.io/webappsec-csp/#directive-fallback-list
var (
	Script         = Kind{"script", "script-src-elem script-src default-src"}
	Handler        = Kind{"event handler", "script-src-attr script-src default-src"}
	Style          = Kind{"style sheet", "style-src-elem style-src default-src"}
	StyleAttribute = Kind{"style attribute", "style-src-attr style-src default-src"}
	Image          = Kind{"image", "img-src default-src"}
	Font           = Kind{"font", "font-src default-src"}
	Connection     = Kind{"request", "connect-src default-src"}
	Frame          = Kind{"frame", "frame-src child-src default-src"}
	Worker         = Kind{"worker", "worker-src child-src script-src default-src"}

	eval = Kind{"eval", "script-src default-src"}
)

// A Use is a resource or some inline code that a page is about to take.
type Use struct {
	Kind     Kind
	URL      string // "" for inline code
	Text     string // of inline code
	Nonce    string
	Digests  string // the element's integrity metadata
	ByParser bool
}

// Check makes a gap of a use that a policy of g's document forbids.
func Check(g *agent.Global, u Use) {
	directive := objection(g.Document, u.Kind, func(s sources) bool { return s.allow(u, g.Document.URL) })
	if directive == "" {
		return
	}
	what := "an inline " + u.Kind.noun
	if u.URL != "" {
		what = fmt.Sprintf("the %s %.100s", u.Kind.noun, u.URL)
	}
	g.Loop.Gap("csp", "a browser would block "+what+", by the Content Security Policy's "+directive)
}

// RefuseEval returns why a document's scripts may not compile strings, or "".
//
// https://w3c.github.io/webappsec-csp/#can-compile-strings
func RefuseEval(d *dom.Document) string {
	directive := objection(d, eval, func(s sources) bool { return s.has("'unsafe-eval'") })
	if directive == "" {
		return ""
	}
	return "Evaluating a string as JavaScript violates the Content Security Policy directive " + directive
}

// objection returns the first directive for a kind whose sources do not pass a test, or "".
func objection(d *dom.Document, kind Kind, passes func(sources) bool) string {
	if d == nil || policiesOf.Peek(d.Node) == nil {
		return ""
	}
	names := strings.Fields(kind.directives)
	for _, p := range *policiesOf.Peek(d.Node) {
		first := slices.IndexFunc(names, func(name string) bool { return p[name] != nil })
		if first >= 0 && !passes(p[names[first]]) {
			return names[first]
		}
	}
	return ""
}
