package intl

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// A compact is how numbers of some magnitudes are shortened.
type compact struct {
	least, power int      // of ten: where it starts, and what it takes out
	forms        []string // for one and, if that differs, for other amounts
}

func (h *Host) compacts(l *cldr.Locale, long bool) (all []compact) {
	s := h.supplement(l, "compact numbers")
	list := s.ShortCompact
	if long {
		if s.LongCompact == "" {
			h.lacks("compact numbers", l)
		}
		list = cmp.Or(s.LongCompact, list)
	}
	for entry := range strings.SplitSeq(strings.ReplaceAll(list, "~", "\u00a0"), "|") {
		magnitude, patterns, _ := strings.Cut(entry, "=")
		c := compact{forms: strings.Split(patterns, "/")}
		c.least, _ = strconv.Atoi(magnitude)
		c.power = c.least + 1 - strings.Count(c.pattern(plural.Other), "0")
		all = append(all, c)
	}
	return all
}

func compactFor(all []compact, magnitude int) (found compact) {
	for _, c := range all {
		if c.least <= magnitude {
			found = c
		}
	}
	return found
}

func (c compact) pattern(form plural.Form) string {
	if form == plural.One {
		return c.forms[0]
	}
	return c.forms[len(c.forms)-1]
}
