// Study compares four scheduling policies on a page that animates, takes keys and does background
// work. It prints a CSV row for each run, and writes plots to the HTML file that it is given, if any.
package main

import (
	"context"
	"embed"
	"errors"
	"io"
	"log"
	"os"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/sweep"
	"github.com/loopsim/loopsim/tasksources"
)

//go:embed busy.html
var files embed.FS

// deadlines is a policy that runs the task whose deadline is nearest: the time
// that it was queued, plus a patience that depends on its source.
type deadlines map[tasksources.Source]time.Duration

func (d deadlines) Select(turn tasksources.Turn) []*tasksources.Queue {
	deadline := func(q *tasksources.Queue) time.Duration { return q.First().Queued() + d[q.Source()] }
	return tasksources.Prefer(turn.Ready, func(a, b *tasksources.Queue) bool { return deadline(a) < deadline(b) })
}

// scheduler gives a policy Chromium's timers and frames, without the priorities that Chromium adds for frames.
func scheduler(name string, policy tasksources.Policy) sweep.Value {
	profile := agent.Chromium()
	profile.Policy = policy
	profile.Rules.FrameStarvation = 0
	profile.Rules.FrameAfterInput = 0
	return sweep.Value{Label: name, Set: func(o *loopsim.Options) { o.Profile = profile }}
}

var grid = sweep.Grid{Axes: []sweep.Axis{
	{Name: "policy", Values: []sweep.Value{
		scheduler("oldest", tasksources.OldestFirst{}),
		scheduler("input75", tasksources.Share{Source: tasksources.UserInteraction, Percent: 75}),
		{Label: "chromium", Set: func(o *loopsim.Options) { o.Profile = agent.Chromium() }},
		scheduler("deadline", deadlines{
			tasksources.Rendering:   2 * time.Millisecond,
			tasksources.PortMessage: 200 * time.Millisecond,
		}),
	}},
	sweep.Query("jobs", "1", "2", "4", "8", "16", "32"),
}}

func run(options loopsim.Options) error {
	page, err := loopsim.Load(context.Background(), files, "busy.html", options)
	if err != nil {
		return err
	}
	defer page.Close()
	return errors.Join(page.Input("200ms type #field the quick brown fox"), page.Run(3*time.Second))
}

func study(csv io.Writer) (rows []sweep.Row, err error) {
	err = grid.WriteHeader(csv)
	for row := range grid.Rows(context.Background(), run) {
		rows = append(rows, row)
		err = errors.Join(err, row.WriteCSV(csv))
	}
	return rows, err
}

func main() {
	rows, err := study(os.Stdout)
	if err == nil && len(os.Args) > 1 {
		var plots *os.File
		plots, err = os.Create(os.Args[1])
		if err == nil {
			err = errors.Join(grid.WriteHTML(plots, "Four policies under background work", rows), plots.Close())
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}
