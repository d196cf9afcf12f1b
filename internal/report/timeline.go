package report

import (
	"embed"
	"html/template"
	"io"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

//go:embed pages
var pages embed.FS

// maxSlices keeps the page small enough to open. Beyond it, only tasks that can be seen at a glance are kept.
const maxSlices = 50_000

// A Timeline collects the tasks of a run for the HTML report. The zero value is ready to use.
type Timeline struct {
	tasks   []timelineTask
	running map[int]*timelineTask
	omitted int
}

type timelineTask struct {
	Agent      int       `json:"agent"`
	StartMs    float64   `json:"startMs"`
	DurationMs float64   `json:"durationMs"`
	WaitedMs   float64   `json:"waitedMs"`
	Name       string    `json:"name"`
	Source     string    `json:"source"`
	QueuedBy   *Place    `json:"queuedBy,omitempty"`
	Document   *Document `json:"document,omitempty"`
	Microtasks int       `json:"microtasks"`
	Layouts    int       `json:"forcedLayouts"`

	site     *trace.Site
	document *trace.Document
}

func exactMs(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Read is the timeline's [trace.Reader].
func (t *Timeline) Read(e trace.Event) {
	if t.running == nil {
		t.running = map[int]*timelineTask{}
	}
	task := t.running[e.Agent]
	switch data := e.Data.(type) {
	case trace.TaskStart:
		t.running[e.Agent] = &timelineTask{
			Agent:    e.Agent,
			StartMs:  exactMs(e.Time),
			WaitedMs: exactMs(e.Time - data.Queued),
			Name:     data.Name,
			Source:   data.Source,
			site:     e.Site,
			document: e.Document,
		}
	case trace.Microtask:
		if task != nil {
			task.Microtasks++
		}
	case trace.Layout:
		if task != nil && data.Forced {
			task.Layouts++
		}
	case trace.TaskEnd:
		t.endTask(task, e.Time-data.Start)
	}
}

func (t *Timeline) endTask(task *timelineTask, duration time.Duration) {
	if len(t.tasks) >= maxSlices && duration < responsiveness.Long/5 {
		t.omitted++
		return
	}
	task.DurationMs = exactMs(duration)
	t.tasks = append(t.tasks, *task)
}

// WriteHTML writes one page that needs no other file.
func (t *Timeline) WriteHTML(w io.Writer, j *Jank, l Locator) error {
	tasks := each(t.tasks, func(task timelineTask) timelineTask {
		task.QueuedBy = l.place(task.site)
		task.Document = l.document(task.document)
		return task
	})
	frames := each(j.frames, func(f jank.Frame) map[string]any {
		return map[string]any{"atMs": exactMs(f.Time), "dropped": f.Dropped}
	})
	data := map[string]any{"report": j, "omitted": t.omitted, "tasks": tasks, "frames": frames}
	fields := map[string]any{"Title": j.Page, "Text": j.Text(Style{}), "Data": data, "Script": script("jank")}
	return writePage(w, "jank", fields)
}

func script(name string) template.JS {
	text, _ := pages.ReadFile("pages/" + name + ".js")
	return template.JS(text)
}

// writePage fills in pages/NAME.html. The template escapes all that a page has said.
func writePage(w io.Writer, name string, fields map[string]any) error {
	return template.Must(template.ParseFS(pages, "pages/"+name+".html", "pages/style.html")).Execute(w, fields)
}
