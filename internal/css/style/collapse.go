package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/sequences"
)

// Collapse returns the value of a longhand, or of a shorthand from those of its longhands. It is "" if one is missing.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-value
func Collapse(name string, longhand func(string) string) string {
	names := property.LonghandsOf(name)
	texts := sequences.Map(names, longhand)
	isUniform := len(slices.Compact(slices.Clone(texts))) == 1
	switch {
	case len(texts) == 1 || isUniform && grammar.IsWideKeyword(texts[0]):
		return texts[0]
	case slices.Contains(texts, ""):
		return ""
	case isForSides(name) || isPair(name):
		// Each value that its opposite implies is left out.
		for n := len(texts); n > 1 && texts[n-1] == texts[max(n-3, 0)]; n-- {
			texts = texts[:n-1]
		}
	case name == "border":
		return collapseBorder(longhand)
	case name == "font":
		return collapseFont(longhand)
	case name == "white-space":
		return collapseWhiteSpace(texts[0], texts[1])
	case name == "transition" || name == "animation":
		return collapseLayers(names[:len(layeredLonghands(name))], longhand)
	case name == "grid" || name == "grid-template":
		return strings.Join(texts, " / ")
	case strings.HasPrefix(name, "grid"):
		for len(texts) > 1 && slices.Contains([]string{"auto", "initial"}, texts[len(texts)-1]) {
			texts = texts[:len(texts)-1]
		}
		return strings.Join(texts, " / ")
	case name != "flex" && name != "flex-flow" && !strings.HasPrefix(name, "border-"):
		return cmp.Or(withoutInitials(names, longhand), texts[0])
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "initial" }), " ")
}

func withoutInitials(names []string, longhand func(string) string) string {
	var texts []string
	for _, name := range names {
		if text := longhand(name); text != "initial" && text != property.Lookup(name).Initial {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " ")
}

func collapseBorder(longhand func(string) string) string {
	top := Collapse("border-top", longhand)
	for _, side := range []string{"right", "bottom", "left"} {
		if Collapse("border-"+side, longhand) != top {
			return ""
		}
	}
	return top
}

func collapseFont(longhand func(string) string) string {
	size := longhand("font-size")
	if height := withoutInitials([]string{"line-height"}, longhand); height != "" {
		size += " / " + height
	}
	kind := withoutInitials([]string{"font-style", "font-variant-caps", "font-weight"}, longhand)
	return strings.TrimSpace(kind + " " + size + " " + longhand("font-family"))
}

func collapseWhiteSpace(collapse, wrap string) string {
	switch wraps := wrap != "nowrap"; {
	case collapse == "preserve" && wraps:
		return "pre-wrap"
	case collapse == "preserve":
		return "pre"
	case collapse == "preserve-breaks" && wraps:
		return "pre-line"
	case collapse != "collapse" && collapse != "initial" && wraps:
		return collapse
	case collapse != "collapse" && collapse != "initial":
		return collapse + " " + wrap
	case wraps:
		return "normal"
	}
	return wrap
}
