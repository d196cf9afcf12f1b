package chrome_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace/chrome"
)

func Example() {
	var file bytes.Buffer
	writer := chrome.NewWriter(&file, "http://localhost/")
	a := agent.New(agent.Options{Trace: writer.Read})
	a.QueueTask(tasksources.Networking, "work", func() { a.Charge(5 * time.Millisecond) })
	_ = a.Run()
	_ = writer.Close()

	var written struct{ TraceEvents []map[string]any }
	_ = json.Unmarshal(file.Bytes(), &written)
	for _, e := range written.TraceEvents {
		if e["name"] == "RunTask" {
			fmt.Println(e["dur"], "µs")
		}
	}
	// Output: 5000 µs
}
