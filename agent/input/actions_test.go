package input_test

import (
	"testing"

	"github.com/loopsim/loopsim/agent/input"
)

func TestChainsOfSelectors(t *testing.T) {
	for _, c := range []struct{ line, selector, text string }{
		{`click iframe >> #a`, `iframe >> #a`, ``},
		{`click iframe>>p > b>>#a`, `iframe >> p > b >> #a`, ``},
		{`click "div iframe >> #a"`, `div iframe >> #a`, ``},
		{`move "div iframe" >> 'p b'`, `div iframe >> p b`, ``},
		{`click [title="a>>b"]`, `[title="a>>b"]`, ``},
		{`click [title='"]>>'] >> b`, `[title='"]>>'] >> b`, ``},
		{`wait #a\>>b`, `#a\>>b`, ``},
		{`scroll iframe >> div p 10 20`, `iframe >> div p`, ``},
		{`scroll "iframe >> p" 20`, `iframe >> p`, ``},
		{`expect iframe >> ul li 3`, `iframe >> ul li`, ``},
		{`expect 'iframe >> li' 0`, `iframe >> li`, ``},
		{`type iframe >> #a two words`, `iframe >> #a`, `two words`},
		{`type iframe>>#a text`, `iframe >> #a`, `text`},
		{`type #f>> #g >>#a text`, `#f >> #g >> #a`, `text`},
		{`type "div iframe >> p input" text`, `div iframe >> p input`, `text`},
		{`type "div iframe" >> "p input" "a >> b"`, `div iframe >> p input`, `a >> b`},
		{`type '[a="b c"]' >> [d='e'] text`, `[a="b c"] >> [d='e']`, `text`},
		{`type #a 8 >> 1`, `#a`, `8 >> 1`},
		{`type #a ">> b"`, `#a`, `>> b`},
		{`type #a >>`, `#a`, `>>`},
	} {
		action, err := input.Parse("1s " + c.line)
		if err != nil || action.Selector != c.selector || action.Text != c.text {
			t.Errorf("%s: got %q and %q, %v", c.line, action.Selector, action.Text, err)
		}
		if again, err := input.Parse(action.Line()); again != action {
			t.Errorf("%s: its line %s reads as %+v, %v", c.line, action.Line(), again, err)
		}
	}
}

func TestBrokenChains(t *testing.T) {
	for _, line := range []string{
		`click >> a`, `click a >>`, `click a >> >> b`, `click a >>> b`, `click :not(a >> b)`,
		`type iframe >> input`, `scroll iframe >> 10`, `expect iframe >> 1`,
	} {
		if action, err := input.Parse("1s " + line); err == nil {
			t.Errorf("%s reads as %+v", line, action)
		}
	}
}
