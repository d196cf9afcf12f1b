package sweep_test

import (
	"context"
	"fmt"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/sweep"
)

func Example() {
	files := fstest.MapFS{"work.js": {Data: []byte(`
		const end = performance.now() + Number(new URLSearchParams(location.search).get('ms'));
		while (performance.now() < end);`)}}
	run := func(options loopsim.Options) error {
		page, err := loopsim.Load(context.Background(), files, "work.js", options)
		if err != nil {
			return err
		}
		defer page.Close()
		return page.Run(time.Second)
	}

	grid := sweep.Grid{Axes: []sweep.Axis{sweep.Query("ms", "20", "80")}}
	for row := range grid.Rows(context.Background(), run) {
		fmt.Println(row.Settings, "blocks for", row.Report.TotalBlocking.Round(10*time.Millisecond))
	}
	// Output:
	// [20] blocks for 0s
	// [80] blocks for 30ms
}
