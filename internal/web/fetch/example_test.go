package fetch_test

import (
	"fmt"
	"io/fs"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

func Example() {
	a := agent.New(agent.Options{})
	n := &fetch.Network{
		Latency: 50 * time.Millisecond,
		Maps:    map[string]fs.FS{"https://cdn.example/": fstest.MapFS{"lib.js": {Data: []byte("// a library")}}},
	}
	for _, url := range []string{
		"https://cdn.example/lib.js?v=1", "https://cdn.example/none.js", "https://other.example/", "data:,inline",
	} {
		n.Fetch(a.Global, network.Request{URL: url}, func(r *network.Response) {
			fmt.Printf("%v %q %v\n", a.Now(), r.Body, r.Failure())
		})
	}
	_ = a.Run()
	// Output:
	// 0s "inline" <nil>
	// 50ms "// a library" <nil>
	// 50ms "" status 404
	// 50ms "" it is outside the page's root, and no map stands in for it
}
