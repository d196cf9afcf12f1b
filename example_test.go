package loopsim_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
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
	// Output: 562ms Searching for cat [one request]
}

// A test can check an invariant under every schedule of a page.
func Example_explore() {
	err := explore.Check(context.Background(), func(chooser core.Chooser) error {
		page, err := loopsim.Load(context.Background(), os.DirFS("examples/race"), "search.html", loopsim.Options{
			Chooser: chooser,
		})
		if err != nil {
			return err
		}
		defer page.Close()
		return errors.Join(page.Input("100ms type #query pl"), page.Run(time.Minute), errors.Join(page.Errors()...))
	}, explore.Options{})

	fmt.Println(err)
	// Output: schedule v2-slow1: http://localhost/search.html:14:78: Uncaught Error: stale results
}
