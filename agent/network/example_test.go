package network_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/network"
)

func Example() {
	unavailable := func(request network.Request) *network.Response {
		fmt.Println("asked for", request.URL)
		return &network.Response{Status: 503}
	}
	files := fstest.MapFS{"index.html": {Data: []byte(`<script>
		fetch('/api/orders').then((response) => console.log(response.status))
	</script>`)}}
	page, err := loopsim.Load(context.Background(), files, "index.html", loopsim.Options{Intercept: unavailable})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()
	_ = page.Run(time.Second)
	fmt.Println(page.Console())
	// Output:
	// asked for http://localhost/api/orders
	// [503]
}
