package loopsim_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
)

// Test a debounced search box without waiting for it.
func Example() {
	files := fstest.MapFS{"index.html": {Data: []byte(`
		<input id="query"><p id="status"></p>
		<script>
			let timer;
			query.oninput = () => {
				clearTimeout(timer);
				timer = setTimeout(() => {
					document.querySelector('#status').textContent = 'Searching for ' + query.value;
					console.log('one request');
				}, 300);
			};
		</script>`)}}

	page, err := loopsim.Load(context.Background(), files, "index.html", loopsim.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()

	_ = page.Input("100ms type #query cat")
	_ = page.WaitFor(func() bool { return len(page.Console()) > 0 }, time.Second)

	fmt.Println(page.Now().Round(time.Millisecond), page.Document().ElementByID("status").TextContent(), page.Console())
	// Output: 560ms Searching for cat [one request]
}
