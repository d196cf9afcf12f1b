package xpath_test

import "testing"

func FuzzEvaluate(f *testing.F) {
	f.Add(`//p[last()] | //*[contains(., '1') and @id = 'b']/preceding-sibling::p`)
	f.Add(`substring(concat(//p, 1 div 0), count(//p), 2)`)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = evaluate("<p>1<p id=b>2<p>3", text)
	})
}
