package loopsim_test

import (
	"bytes"
	"errors"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
)

func TestLayoutAfterAChangeEqualsAFreshOne(t *testing.T) {
	layouts, err1 := os.ReadFile("wpt/testdata/layout/random.html")
	script, err2 := os.ReadFile("testdata/relayout.js")
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	layouts, _, _ = bytes.Cut(layouts, []byte("<script>"))
	files := fstest.MapFS{
		"page.html":   {Data: append(layouts, `<script src="relayout.js"></script>`...)},
		"relayout.js": {Data: script},
	}
	for seed := range *rounds {
		page, err := loopsim.Load(t.Context(), files, "page.html", loopsim.Options{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		if err := page.Run(time.Minute); err != nil || !cmp.Equal(page.Console(), []string{"true"}) {
			t.Errorf("seed %d: %v, %v", seed, err, page.Errors())
		}
		page.Close()
	}
}
