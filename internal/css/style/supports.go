package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
)

// SupportsCondition evaluates the condition of an @supports rule, or a bare declaration.
//
// https://drafts.csswg.org/css-conditional-3/#at-supports
func SupportsCondition(text string) bool {
	if strings.Count(text, "(") > values.MaxNesting {
		return false
	}
	result, _ := supportsInParens("(" + text + ")")
	return result
}

func supportsCondition(text string) (result, valid bool) {
	terms := values.Split(text, ' ')
	if len(terms) == 2 && strings.EqualFold(terms[0], "not") {
		result, valid = supportsInParens(terms[1])
		return valid && !result, valid
	}
	if len(terms)%2 == 0 {
		return false, false
	}
	result, valid = supportsInParens(terms[0])
	for i := 1; i < len(terms); i += 2 {
		operator := strings.ToLower(terms[i])
		next, isValid := supportsInParens(terms[i+1])
		// "and" and "or" cannot be mixed without parentheses.
		valid = valid && isValid && (operator == "and" || operator == "or") && strings.EqualFold(operator, terms[1])
		result = result && next || operator == "or" && (result || next)
	}
	return valid && result, valid
}

func supportsInParens(text string) (result, valid bool) {
	function, inner := values.Function(text)
	if !strings.Contains(text, "(") || !strings.HasSuffix(text, ")") || strings.ContainsAny(function, ": ") {
		return false, false
	}
	isOneOf := func(words string) bool {
		return slices.Contains(strings.Fields(words), strings.ToLower(strings.TrimSpace(inner)))
	}
	switch function {
	case "":
		if result, valid = supportsCondition(inner); valid {
			return result, true
		}
		name, value, found := strings.Cut(inner, ":")
		value, _ = cutImportant(value)
		return found && property.Supports(Normalize(strings.TrimSpace(name)), value), true
	case "selector":
		selectors, err := dom.ParseSelector(inner)
		return err == nil && len(selectors) == 1 && !strings.Contains(inner, ":-moz-"), true
	case "font-format":
		return font.SupportsFormat(strings.ToLower(strings.TrimSpace(inner))), true
	case "font-tech":
		return font.SupportsTechnology(strings.ToLower(strings.TrimSpace(inner))), true
	case "at-rule":
		return isOneOf(`@container @counter-style @font-face @font-feature-values @font-palette-values @function @import
			@keyframes @layer @media @namespace @page @position-try @property @scope @starting-style @supports
			@view-transition`), true
	}
	return false, true
}
