package xpath_test

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/xpath"
)

func evaluate(markup, text string) (*xpath.Result, error) {
	d, _ := dom.Parse(nil, markup)
	x, err := xpath.Parse(text, func(string) string { return "" })
	if err != nil {
		return nil, err
	}
	return x.Evaluate(d.Node, xpath.String, new(uint64))
}

func TestEvaluate(t *testing.T) {
	for text, want := range map[string]string{
		"count(//p)":                    "3",
		"//p[@id='b']":                  "2",
		"//p[3]/preceding-sibling::p":   "1", // the first in tree order, whatever the axis
		"//p[last()] | //p[2]":          "2",
		"boolean(//p[contains(.,'4')])": "false",
	} {
		r, err := evaluate("<p>1<p id=b>2<p>3", text)
		if err != nil || r.Value != want {
			t.Errorf("%s gives %v, %v; want %s", text, r, err, want)
		}
	}
}

func TestBadExpressionsGiveErrors(t *testing.T) {
	endless := strings.Repeat("//*[count(", 6) + "//*" + strings.Repeat(") > 0]", 6)
	for _, text := range []string{"", "p[", "x:y", "nothing()", endless} {
		if _, err := evaluate(strings.Repeat("<p>", 100), text); err == nil {
			t.Errorf("%q gives no error", text)
		}
	}
}
