package trace

import "time"

// Style is the end of a restyle. It lies within a [Layout], which follows it.
type Style struct {
	Start    time.Duration `json:"startNs"`
	Elements int           `json:"elements"`
	// Causes are up to five, the largest first. A restyle of less than a tenth of a millisecond has none.
	Causes []StyleCause `json:"causes,omitzero"`
}

// A StyleCause is a part of a restyle. One with a change is the work on the elements that the change reached, through
// the rule if it has one. One with only a rule is the matching of that rule, or the applying of its declarations.
type StyleCause struct {
	Time     time.Duration `json:"timeNs"`
	Elements int           `json:"elements,omitzero"`
	// Change is the first change of its sort, such as `class "wide" on DIV#list`.
	Change     string `json:"change,omitzero"`
	ChangeSite *Site  `json:"changeSite,omitzero"` // the script that made it, if that is known
	Selector   string `json:"selector,omitzero"`
	RuleSite   *Site  `json:"ruleSite,omitzero"` // nil for a rule of the browser's own
}

func (Style) kind() string { return "style" }
