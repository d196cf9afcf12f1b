package loopsim_test

import (
	"encoding/json"
	"reflect"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

const tracedPage = `<button id=b>Go</button><script>
function work() { for (const end = performance.now() + 80; performance.now() < end;); }
b.onclick = async () => {
  b.style.width = '90px';
  console.log(b.offsetWidth, '<é\u2028😀\ud800>');
  work();
  await null;
  alert('gap');
  setTimeout(() => { throw new Error('late'); });
};
</script>`

func reportOf(log trace.Log) *jank.Report {
	var recorder jank.Recorder
	for _, e := range log {
		recorder.Read(e)
	}
	return recorder.Report()
}

func TestPagesTraceSurvivesJSON(t *testing.T) {
	var written, read trace.Log
	options := loopsim.Options{Profile: agent.Chromium(), Sampling: true, Trace: written.Read}
	page, err := loopsim.Load(t.Context(), fstest.MapFS{"a.html": {Data: []byte(tracedPage)}}, "a.html", options)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.Input("100ms mark", "200ms click #b"); err != nil {
		t.Fatal(err)
	}
	if err := page.Run(time.Second); err != nil {
		t.Fatal(err)
	}
	kinds := map[string]bool{}
	for _, e := range written {
		kinds[e.Kind()] = true
	}
	if len(kinds) != 16 {
		t.Errorf("the page should have every kind of event but a choice, and has %v", kinds)
	}

	text, err := json.Marshal(written)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &read); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(written, read); diff != "" {
		t.Errorf("(-written +read)\n%s", diff)
	}
	if want, got := reportOf(written), reportOf(read); !reflect.DeepEqual(want, got) {
		t.Errorf("the report from the file is\n%+v, not\n%+v", got, want)
	}
}
