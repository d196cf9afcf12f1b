package input_test

import (
	"math"
	"strings"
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

func TestArguments(t *testing.T) {
	type action = input.Action
	for line, want := range map[string]action{
		`dblclick li b`:           {Selector: `li b`},
		`tap text=Don't save :(`:  {Selector: `text=Don't save :(`},
		`click text=It's>>nth=-1`: {Selector: `text=It's >> nth=-1`},
		`click text="a >> b"`:     {Selector: `text="a >> b"`},
		`click "Save"`:            {Selector: `Save`},
		`swipe ul li -200 0`:      {Selector: `ul li`, X: -200},
		`drag #a 5px 6px`:         {Selector: `#a`, X: 5, Y: 6},
		`fill #a ""`:              {Selector: `#a`},
		`paste #a two words`:      {Selector: `#a`, Text: `two words`},
		`select label=Size XL`:    {Selector: `label=Size`, Text: `XL`},

		`drag text="Hold onto it" onto text=Done now`: {Selector: `text="Hold onto it"`, Onto: `text=Done now`},
		`type label="First name" Ada King`:            {Selector: `label="First name"`, Text: `Ada King`},
		`type "label=first name" Ada`:                 {Selector: `label=first name`, Text: `Ada`},
		`type label=Who's it's me`:                    {Selector: `label=Who's`, Text: `it's me`},
		`type label=/first .*[/ ]/i Ada`:              {Selector: `label=/first .*[/ ]/i`, Text: `Ada`},
		`type p>>label="A b" >> nth=1 c`:              {Selector: `p >> label="A b" >> nth=1`, Text: `c`},
		`fill role=textbox[name="Who's in" i] me`:     {Selector: `role=textbox[name="Who's in" i]`, Text: `me`},

		`expect svg text 3`:           {Selector: `svg text`, Count: 3},
		`expect p >> text=Page 2 1`:   {Selector: `p >> text=Page 2`, Count: 1},
		`expect li 2..5`:              {Selector: `li`, Count: 2, UpTo: 5},
		`expect li ..5`:               {Selector: `li`, UpTo: 5},
		`expect li 2..`:               {Selector: `li`, Count: 2, UpTo: math.MaxInt},
		`expect li 2..2`:              {Selector: `li`, Count: 2},
		`expect p b text=Total 3`:     {Selector: `p b`, Text: `Total 3`},
		`expect p >> text=a text="b"`: {Selector: `p >> text=a`, Text: `"b"`},
	} {
		verb, _, _ := strings.Cut(line, " ")
		want.Verb = input.Verb(verb)
		got, err := input.Parse("0s " + line)
		if err != nil || got != want {
			t.Errorf("%s: got %#v, %v", line, got, err)
		}
		if again, err := input.Parse(got.Line()); again != got {
			t.Errorf("%s: its line %s reads as %#v, %v", line, got.Line(), again, err)
		}
	}
}

func TestWrongArguments(t *testing.T) {
	for line, want := range map[string]string{
		`swipe #a 10`:              "two distances",
		`swipe #a onto #b`:         "two distances",
		`drag #a onto txt=b`:       "cannot start with txt=",
		`fill #a`:                  "and then the text",
		`expect li 5..2`:           "a range such as",
		`expect li ..`:             "a range such as",
		`expect li text=/(/`:       "missing closing )",
		`click text=`:              "is missing",
		`click nth=0`:              "narrows what comes before",
		`click role=buton`:         "not an ARIA role",
		`click role=link[checked]`: "has no [checked]",
		`click role=link[name="a]`: "must be like",
		`click a, b:visible`:       "a list of selectors",
	} {
		if _, err := input.Parse("0s " + line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`type li:has-text("a") >> role=textbox[name=/b/i][disabled] c`)
	f.Add(`expect text='a\' b' >> nth=1 text=/c/`)
	f.Add(`drag "a b" onto c\`)
	f.Fuzz(func(_ *testing.T, line string) {
		if action, err := input.Parse("0s " + line); err == nil {
			_ = action.Line()
		}
	})
}
