package loopsim_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/loopsim/loopsim"
)

// BenchmarkPages runs the pages that tools/bench.mjs times against the peers.
func BenchmarkPages(b *testing.B) {
	pages, _ := filepath.Glob("tools/bench/*.html")
	for _, file := range pages {
		b.Run(filepath.Base(file), func(b *testing.B) {
			for b.Loop() {
				files := os.DirFS(filepath.Dir(file))
				page, err := loopsim.Load(b.Context(), files, filepath.Base(file), loopsim.Options{})
				if err != nil {
					b.Fatal(err)
				}
				if err := page.Run(time.Minute); err != nil || !slices.Equal(page.Console(), []string{"done"}) {
					b.Fatal(err, page.Console())
				}
				page.Close()
			}
		})
	}
}
