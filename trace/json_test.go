package trace

import (
	"encoding/json"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/quick"

	"github.com/google/go-cmp/cmp"
)

func arbitrary(t *testing.T, random *rand.Rand, like any) any {
	t.Helper()
	value, ok := quick.Value(reflect.TypeOf(like), random)
	if !ok {
		t.Fatalf("cannot make a %T", like)
	}
	return value.Interface()
}

func TestEventsSurviveJSON(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for _, payload := range payloads {
		for range 30 {
			written := Event{
				Time:     1<<63 - 1 - 1<<random.Intn(62),
				Agent:    random.Intn(3),
				Task:     random.Uint64(),
				Site:     arbitrary(t, random, &Site{}).(*Site),
				Document: arbitrary(t, random, &Document{}).(*Document),
				Data:     arbitrary(t, random, payload).(Payload),
			}
			text, err := json.Marshal(written)
			if err != nil {
				t.Fatal(err)
			}
			var read Event
			if err := json.Unmarshal(text, &read); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(written, read); diff != "" {
				t.Fatalf("%s: (-written +read)\n%s", text, diff)
			}
		}
	}
}

func TestJSONForm(t *testing.T) {
	e := Event{Time: 5, Task: 2, Document: &Document{"/ad.html", "IFRAME#ad"}, Data: Layout{Start: 3, Forced: true}}
	const want = `{"kind":"layout","timeNs":5,"task":2,"document":{"url":"/ad.html","frame":"IFRAME#ad"},` +
		`"data":{"startNs":3,"forced":true}}`
	if got, err := json.Marshal(e); err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if _, err := json.Marshal(Event{}); err == nil {
		t.Error("an event with no data was written")
	}
}

func TestDamagedJSON(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                                 `unknown kind of event ""`,
		`{"kind":"paint","data":{}}`:         `unknown kind of event "paint"`,
		`{"kind":"error"}`:                   `the data of the "error" event`,
		`{"kind":"error","data":{"text":1}}`: `the data of the "error" event`,
		`[]`:                                 "cannot unmarshal array",
	} {
		if err := json.Unmarshal([]byte(text), new(Event)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
