package loopsim_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
)

// Playwright saved the files, of a site that redirects, has two origins and two charsets, and uses the cache, cookies,
// a frame and a WebSocket. chromium.txt is what it printed then.
func TestARecordedSitePrintsWhatItDidInChromium(t *testing.T) {
	want, err := os.ReadFile("testdata/har/chromium.txt")
	if err != nil {
		t.Fatal(err)
	}
	options := loopsim.Options{Profile: agent.Chromium()}
	for _, name := range []string{"playwright.har", "playwright.zip"} {
		page, err := loopsim.Load(t.Context(), os.DirFS("testdata/har"), name, options)
		if err != nil {
			t.Fatal(err)
		}
		if err := page.Run(time.Minute); err != nil || page.Errors() != nil {
			t.Error(name, err, page.Errors())
		}
		if diff := cmp.Diff(string(want), strings.Join(page.Console(), "\n")+"\n"); diff != "" {
			t.Errorf("%s (-Chromium +loopsim):\n%s", name, diff)
		}
		page.Close()
	}
}
