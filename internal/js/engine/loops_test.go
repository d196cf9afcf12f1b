package engine

import "testing"

func TestOnlyWaits(t *testing.T) {
	for loop, waits := range map[string]bool{
		"while (now() < 0);":                       true,
		"do {} while (now() < 0)":                  true,
		"for (let t = 1; now() < t - 9;) {}":       true,
		"var a = 1, b = 2; while (now() > a + b);": true,
		"var a, n = 0; while (now() < 0) n++":      false,
		"while (now() < 0) work()":                 false,
		"now()":                                    false,
	} {
		for _, script := range []string{loop, "(function () { " + loop + " })()", "(async () => { " + loop + " })()"} {
			c, _ := newTestRuntime(t)
			c.Global().Set("now", c.Nameless(func(Call) Value {
				want(t, script, c.OnlyWaits(), waits)
				return c.Number(0)
			}))
			c.Run(page(script))
		}
	}
}
