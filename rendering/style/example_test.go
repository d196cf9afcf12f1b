package style_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/rendering/style"
)

func ExampleViewport() {
	phone := style.Viewport{Width: 390, Height: 844}
	files := fstest.MapFS{"index.html": {Data: []byte(`<script>
		console.log(innerWidth, matchMedia('(orientation: portrait)').matches)
	</script>`)}}
	page, err := loopsim.Load(context.Background(), files, "index.html", loopsim.Options{Viewport: phone})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()
	_ = page.Run(time.Second)
	fmt.Println(page.Console())
	// Output: [390 true]
}
