package loopsim_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/trace"
)

func TestOnlyAPageThatDependsOnWhatIsMissingHasItsGap(t *testing.T) {
	const details = `<details><summary id=s>a</summary><p id=p>b</details>`
	const policy = `<meta http-equiv=Content-Security-Policy content="default-src 'self' 'nonce-n'">`
	const own = `<meta http-equiv=Content-Security-Policy content="script-src 'self' 'unsafe-inline'">`
	for markup, want := range map[string]string{
		details + `<script>s.offsetHeight</script>`:                           "",
		details + `<script>p.parentNode.open = true; p.offsetHeight</script>`: "",
		details + `<script>p.offsetHeight</script>`:                           "css:details",

		policy + `<style nonce=n>p {}</style><script nonce=n>fetch('')</script>`: "",
		policy + `<script nonce=n>try { eval('') } catch {}</script>`:            "",
		policy + `<script nonce=n>fetch('data:,')</script>`:                      "csp",
		policy + `<script nonce=n>import('data:text/javascript,')</script>`:      "",
		own + `<script>import('data:text/javascript,')</script>`:                 "csp",
		own + `<script type=module>import 'data:text/javascript,'</script>`:      "csp",
		policy + `<script>1</script>`:                                            "csp",
		policy + `<style>p {}</style>`:                                           "csp",
		policy + `<body onload=1>`:                                               "csp",
	} {
		var got string
		page := load(t, markup, loopsim.Options{Trace: func(e trace.Event) {
			if gap, ok := e.Data.(trace.Gap); ok {
				got += gap.Name
			}
		}})
		if err := page.Run(time.Minute); err != nil || got != want {
			t.Errorf("%s has the gaps %q and %v, want %q", markup, got, err, want)
		}
	}
}
