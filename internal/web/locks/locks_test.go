package locks

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
)

func TestGrants(t *testing.T) {
	shared := Options{Mode: Shared}
	exclusive := Options{Mode: Exclusive}
	for want, requests := range map[string][]Options{
		"+a +b -a -b +c -c +d -d": {shared, shared, exclusive, shared},
		"+a none -a":              {exclusive, {Mode: Shared, IfAvailable: true}},
		"+a !a +c -a -c +b -b":    {exclusive, exclusive, {Mode: Exclusive, Steal: true}},
	} {
		a := agent.New(agent.Options{})
		client := new(Manager).NewClient(a.Global)
		var log []string
		var releases []func()
		for i, options := range requests {
			id := string(rune('a' + i))
			granted := func(l *Lock) {
				if l == nil {
					log = append(log, "none")
					return
				}
				log = append(log, "+"+id)
				releases = append(releases, func() {
					log = append(log, "-"+id)
					l.Release()
				})
			}
			if err := client.Request("name", options, granted, func(any) { log = append(log, "!"+id) }); err != nil {
				t.Fatal(err)
			}
		}
		for a.Run() == nil && len(releases) > 0 {
			releases[0]()
			releases = releases[1:]
		}
		if got := strings.Join(log, " "); got != want || len(client.manager.resources) > 0 {
			t.Errorf("got %q with %d resources left, want %q", got, len(client.manager.resources), want)
		}
	}
}
