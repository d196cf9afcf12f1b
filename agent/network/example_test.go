package network_test

import (
	"bytes"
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

func Example_webSocket() {
	server := func(request network.Request) *network.Response {
		fmt.Println(request.URL, request.Header.Get("Sec-WebSocket-Protocol"))
		return &network.Response{
			Status: 101,
			Next:   network.Sequence(network.Message{Delay: time.Second, Data: []byte("tick")}),
			Reply: func(m network.Message) []network.Message {
				return []network.Message{{Data: bytes.ToUpper(m.Data)}}
			},
		}
	}
	files := fstest.MapFS{"index.html": {Data: []byte(`<script>
		const socket = new WebSocket('/live', 'chat');
		socket.onopen = () => socket.send('hello');
		socket.onmessage = (event) => console.log(event.data);
	</script>`)}}
	page, err := loopsim.Load(context.Background(), files, "index.html", loopsim.Options{Intercept: server})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()
	_ = page.Run(time.Minute)
	fmt.Println(page.Console())
	// Output:
	// ws://localhost/live chat
	// [HELLO tick]
}
