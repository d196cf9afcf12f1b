package style

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// serializeSelectors returns the usual form of a list of selectors, or "" if Chromium would not take it.
//
// https://drafts.csswg.org/cssom/#serializing-selectors
func serializeSelectors(list string) string {
	w := selectorWriter{}
	text, plain := w.list(list)
	if _, err := dom.ParseSelector(plain); err != nil || w.invalid || strings.HasSuffix(strings.TrimSpace(list), ",") {
		return ""
	}
	return text
}

// A selectorWriter writes selectors twice: for a script, and in a plain form. That has a stand-in for each part that
// can never match here, so that the parser of the DOM can judge the rest.
type selectorWriter struct {
	depth   int
	invalid bool
}

const placeholderSelector = ":root"

func (w *selectorWriter) list(list string) (text, plain string) {
	w.depth++
	defer func() { w.depth-- }()
	w.invalid = w.invalid || w.depth > values.MaxNesting
	if w.invalid {
		return "", ""
	}
	texts := values.Split(list, ',')
	plains := make([]string, len(texts))
	for i, selector := range texts {
		texts[i], plains[i] = w.complex(selector)
	}
	return strings.Join(texts, ", "), strings.Join(plains, ", ")
}

func (w *selectorWriter) complex(selector string) (text, plain string) {
	var written, judged strings.Builder
	parts := simpleSelectors(selector)
	isCombinator := func(i int) bool { return i == len(parts) || strings.Trim(parts[i], " \t\r\n\f>+~") == "" }
	for i, part := range parts {
		if isCombinator(i) {
			if !strings.HasSuffix(written.String(), " ") {
				written.WriteString(" ")
			}
			written.WriteString(strings.TrimLeft(strings.TrimSpace(part)+" ", " "))
			judged.WriteString(part)
			continue
		}
		text, plain = w.simple(part)
		judged.WriteString(plain)
		if part != "*" || isCombinator(i+1) { // or else it goes without saying
			written.WriteString(text)
		}
	}
	return strings.TrimSpace(written.String()), judged.String()
}

// simpleSelectors cuts a complex selector into simple ones, combinators and white space.
func simpleSelectors(selector string) (parts []string) {
	lexer := css.NewLexer(parse.NewInputString(selector))
	current := &item{}
	for {
		kind, data := lexer.Next()
		text := current.String()
		continues := len(current.open) > 0 || text == "" || text == "." || text == ":" || text == "::" ||
			string(data) == "|" || strings.HasSuffix(text, "|")
		if kind == css.ErrorToken {
			return append(parts, text)
		}
		if kind == css.CommentToken {
			continue
		}
		if !continues {
			parts = append(parts, text)
			current = &item{}
		}
		current.add(kind, data)
	}
}

func (w *selectorWriter) simple(part string) (text, plain string) {
	switch part[0] {
	case ':':
		return w.pseudo(part)
	case '.', '#', '&':
		return part, part
	case '[':
		return attributeText(part), part
	}
	_, local, hasPrefix := strings.Cut(part, "|")
	if hasPrefix {
		return part, local
	}
	return infra.Lower(part), part
}

func attributeText(selector string) string {
	inside := strings.TrimSpace(strings.TrimSuffix(selector[1:], "]"))
	name, rest, hasValue := strings.Cut(inside, "=")
	words := values.Split(rest, ' ')
	if !hasValue || len(words) == 0 {
		return "[" + infra.Lower(inside) + "]"
	}
	words[0] = values.Quote(values.Unquote(words[0]))
	return "[" + infra.Lower(strings.Join(strings.Fields(name), "")) + "=" + strings.Join(words, " ") + "]"
}

// These are what Chromium has, besides the pseudo-classes that the DOM knows and all that start with -webkit-.
const (
	pseudoElementNames = `after backdrop before checkmark column cue details-content file-selector-button first-letter
		first-line grammar-error highlight marker part picker picker-icon placeholder scroll-button scroll-marker
		scroll-marker-group search-text selection slotted spelling-error target-text view-transition
		view-transition-group view-transition-group-children view-transition-image-pair view-transition-new
		view-transition-old`
	idlePseudoClasses = `-webkit-any -webkit-drag -webkit-full-page-media -webkit-full-screen
		-webkit-full-screen-ancestor corner-present current decrement double-button end future has-slotted horizontal
		increment interest-source interest-target no-button past picture-in-picture single-button start target-after
		target-before target-current vertical window-inactive xr-overlay`
)

func hasName(names, name string) bool { return slices.Contains(strings.Fields(names), name) }

func (w *selectorWriter) pseudo(part string) (text, plain string) {
	head, arguments, isFunction := strings.Cut(part, "(")
	head = infra.Lower(head)
	if hasName(":before :after :first-line :first-letter", head) {
		head = ":" + head
	}
	name, isElement := strings.CutPrefix(head, "::")
	text = head
	plain = head
	if isFunction {
		arguments = strings.TrimSpace(strings.TrimSuffix(arguments, ")"))
		written, judged := w.arguments(strings.TrimLeft(head, ":"), arguments)
		text += "(" + written + ")"
		plain += "(" + judged + ")"
	}
	switch {
	case isElement && !hasName(pseudoElementNames, name) && !strings.HasPrefix(name, "-webkit-"):
		w.invalid = true
	case isElement || hasName(idlePseudoClasses, head[1:]):
		plain = placeholderSelector
	}
	return text, plain
}

func (w *selectorWriter) arguments(name, arguments string) (text, plain string) {
	switch {
	case name == "is" || name == "where": // which forgive what is not valid
		text, plain = (&selectorWriter{depth: w.depth}).list(arguments)
		if text == "" {
			return arguments, placeholderSelector
		}
		return text, plain
	case hasName("not has host host-context slotted -webkit-any", name):
		return w.list(arguments)
	case strings.HasPrefix(name, "nth-"):
		formula, among, isAmong := strings.Cut(arguments, " of ")
		if text = anPlusB(formula); isAmong {
			among, _ = w.list(among)
			text += " of " + among
		}
		return text, arguments
	}
	return arguments, arguments
}

// https://drafts.csswg.org/css-syntax/#serializing-anb
func anPlusB(formula string) string {
	formula = strings.Join(infra.Fields(infra.Lower(formula)), "")
	formula = strings.NewReplacer("odd", "2n+1", "even", "2n").Replace(formula)
	step, offset, repeats := strings.Cut(strings.TrimPrefix(formula, "+"), "n")
	b, _ := strconv.Atoi(offset) // none is 0
	switch {
	case !repeats:
		return step
	case step == "0":
		return strconv.Itoa(b)
	case step == "1" || step == "-1":
		step = strings.TrimSuffix(step, "1")
	}
	if b == 0 {
		return step + "n"
	}
	return step + "n" + strings.Replace("+"+strconv.Itoa(b), "+-", "-", 1)
}
