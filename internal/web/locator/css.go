package locator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

type byCSS struct {
	source   string
	selector dom.Selector
}

// parseCSS reads a selector, which may have Playwright's pseudo-classes. Each becomes a step of its own, so
// `li:has-text("Milk") > b` is `li >> has-text=Milk >> :scope > b`.
func (c *Chain) parseCSS(text string) (steps []step, err error) {
	c.Volatile = c.Volatile || strings.Contains(text, ":")
	for isFirst := true; isFirst || text != ""; isFirst = false {
		plain, extra := text, ""
		if at := Index(text, ":has-text(", ":text(", ":text-is(", ":visible"); at >= 0 {
			plain, extra = text[:at], text[at:]
			if plain == "" && isFirst || strings.TrimRight(plain, " >+~") != plain {
				plain += "*"
			}
		}
		if (extra != "" || !isFirst) && Index(plain, ",") >= 0 {
			return nil, errors.New("a list of selectors cannot have :has-text(), :text(), :text-is() or :visible")
		}
		parse := parseContinuation
		if isFirst {
			parse = parsePlain
		}
		next, err := parse(plain)
		if err != nil || extra == "" {
			return append(steps, next...), err
		}
		var filter step
		filter, text, err = cutPseudoClass(extra)
		if err != nil {
			return nil, err
		}
		steps = append(append(steps, next...), filter)
	}
	return steps, nil
}

func parsePlain(text string) ([]step, error) {
	selector, err := dom.ParseSelector(text)
	return []step{looking(byCSS{text, selector})}, err
}

// parseContinuation reads what follows one of Playwright's pseudo-classes: the rest of its compound, and then more.
func parseContinuation(text string) (steps []step, err error) {
	end := Index(text, " ", ">", "+", "~")
	if end < 0 {
		end = len(text)
	}
	if end > 0 {
		selector, err := dom.ParseSelector(text[:end])
		if err != nil {
			return nil, err
		}
		steps = append(steps, keeping(func(_ *Search, e *dom.Node) bool { return selector.Matches(e, e) }))
	}
	switch rest := strings.TrimSpace(text[end:]); {
	case rest == "":
		return steps, nil
	case rest[0] == '+' || rest[0] == '~':
		return nil, errors.New("+ and ~ cannot follow :has-text(), :text(), :text-is() or :visible")
	default:
		inner, err := parsePlain(":scope " + rest)
		return append(steps, inner...), err
	}
}

func cutPseudoClass(text string) (filter step, rest string, err error) {
	if rest, found := strings.CutPrefix(text, ":visible"); found {
		return visible(true), rest, nil
	}
	name, rest, _ := strings.Cut(text, "(")
	wanted, rest, isQuoted := cutString(strings.TrimSpace(rest))
	rest, isClosed := strings.CutPrefix(strings.TrimSpace(rest), ")")
	if !isQuoted || !isClosed {
		return nil, "", fmt.Errorf("%s() takes text in quotes", name)
	}
	p := Pattern{text: Normalize(wanted), exact: name == ":text-is"}
	if !p.exact {
		p.text = strings.ToLower(p.text)
	}
	if name == ":has-text" {
		return havingText(p), rest, nil
	}
	return keeping(byText{p}.matches), rest, nil
}

// in takes each shadow tree at the place of its host.
func (q byCSS) in(_ *Search, scope *dom.Node) (found []*dom.Node) {
	for n := range scope.ShadowIncluding() {
		if n != scope && n.IsElement() && q.selector.Matches(n, scope) {
			found = append(found, n)
		}
	}
	return found
}

var (
	idOrClass = lazy.Regexp(`[#.][\w-]+`)
	arguments = lazy.Regexp(`\[[^\]]*\]|\([^)]*\)`)
)

// nearest looks for a slip in an id or a class, and else for the longest start of the selector that matches.
func (q byCSS) nearest(s *Search, scopes []*dom.Node) string {
	var present []string
	forEach(scopes, func(e *dom.Node) {
		if id := e.Attr("id"); id != "" {
			present = append(present, "#"+id)
		}
		for _, class := range infra.Fields(e.Attr("class")) {
			present = append(present, "."+class)
		}
	})
	for _, wanted := range idOrClass().FindAllString(arguments().ReplaceAllString(q.source, ""), -1) {
		if slices.Contains(present, wanted) {
			continue
		}
		var best closest
		for _, name := range present {
			best.offer(Distance(wanted[1:], name[1:]), name)
		}
		return cmp.Or(best.String(), q.longestStart(s, scopes))
	}
	return q.longestStart(s, scopes)
}

func (q byCSS) longestStart(s *Search, scopes []*dom.Node) (description string) {
	for end := 1; end < len(q.source); end++ {
		next := Index(q.source[end:], " ", ">", "+", "~", ".", "#", "[", ":")
		if next < 0 {
			break
		}
		end += next
		start := strings.TrimSpace(q.source[:end])
		selector, err := dom.ParseSelector(start)
		if err != nil || start == ":scope" || Index(start+"|", "|") < 0 {
			continue
		}
		count := len(looking(byCSS{start, selector})(&Search{page: s.page}, scopes))
		if count == 0 {
			break
		}
		description = matching(start, count)
	}
	return description
}
