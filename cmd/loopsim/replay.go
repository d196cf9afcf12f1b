package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/sweep"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
	"github.com/loopsim/loopsim/trace/replay"
)

type replayFlags struct {
	reportFlags
	question      replay.Question
	policy, from  string
	profile       string
	reported      string // the profile, as a report names it
	scales, split []string
	display       string
}

var errReplayInNode = errors.New("a trace needs a browser's profile")

func replayCommand() *cobra.Command {
	var flags replayFlags
	cmd := &cobra.Command{
		Use:   "replay TRACE",
		Short: `Run a Chrome trace on the model, and answer "what if?"`,
		Long: `Read a trace from DevTools, Puppeteer or Lighthouse, and predict its figures on
another device, or after a change to the page. With no change to the page asked
for, it ranks the fixes. Reports, budgets and baselines are those of jank.`,
		Example: `  loopsim replay profile.json.gz --from input
  loopsim replay profile.json.gz --cpu 4 --without '*/tag.js' --split sortOrders=10ms`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	set := cmd.Flags()
	q := &flags.question
	set.Float64Var(&q.CPU, "cpu", 1, "the `factor` by which the device is slower than the one that made the trace")
	set.Float64Var(&q.Hz, "hz", 0, "the display's refresh `rate` (default: the trace's)")
	set.StringVar(&flags.display, "display", "", displayUsage)
	set.StringVar(&flags.profile, "profile", "chromium", "the browser whose rules to follow, or a .json file")
	set.StringVar(&flags.policy, "policy", ownPolicy, "how the browser picks its next task: "+policyNames)
	set.StringArrayVar(&q.Without, "without", nil, "a `pattern` of scripts that never run (repeatable)")
	set.StringArrayVar(&flags.scales, "scale", nil, "`NAME=SHARE`: it takes this share of its time (repeatable)")
	set.StringArrayVar(&flags.split, "split", nil, "`NAME=TIME`: it yields after each such stretch (repeatable)")
	set.StringVar(&flags.from, "from", "start", "`where` measuring starts: start, or input")
	flags.register(set)
	return cmd
}

// ask completes the question from the flags, and returns those that change something.
func (f *replayFlags) ask() (asked []string, err error) {
	q := &f.question
	if q.Policy, err = policyOf(f.policy); err != nil {
		return nil, err
	}
	options, err := withProfile(loopsim.Options{}, f.profile)
	if err != nil {
		return nil, err
	}
	if options.Node.Name != "" {
		return nil, errReplayInNode
	}
	f.reported = profileVersion(options)
	if q.Display, err = parseDisplay(f.display, q.Hz != 0); err != nil {
		return nil, err
	}
	if f.from != "start" && f.from != "input" {
		return nil, fmt.Errorf("--from %q: it must be start or input", f.from)
	}
	if q.CPU == 0 {
		return nil, errors.New("--cpu 0: it must be between 0.01 and 100")
	}
	parseShare := func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }
	if q.Scale, err = byName(f.scales, parseShare); err != nil {
		return nil, fmt.Errorf("--scale %w, such as sortOrders=0.25", err)
	}
	if q.Split, err = byName(f.split, time.ParseDuration); err != nil {
		return nil, fmt.Errorf("--split %w, such as sortOrders=10ms", err)
	}
	asked = []string{}
	if q.CPU != 1 {
		asked = append(asked, fmt.Sprint("--cpu ", q.CPU))
	}
	if q.Hz != 0 {
		asked = append(asked, fmt.Sprint("--hz ", q.Hz))
	}
	if f.reported != "chromium" {
		q.Profile = options.Profile
		asked = append(asked, "--profile "+f.profile)
	}
	if q.Display != nil {
		asked = append(asked, "--display "+f.display)
	}
	if q.Policy != nil {
		asked = append(asked, "--policy "+f.policy)
	}
	return append(asked, report.Flags(*q)...), nil
}

func byName[T any](entries []string, parse func(string) (T, error)) (map[string]T, error) {
	values := map[string]T{}
	for _, entry := range entries {
		i := strings.LastIndex(entry, "=")
		value, err := parse(entry[i+1:])
		if i <= 0 || err != nil {
			return nil, fmt.Errorf("%q: it must be a function's name and a value", entry)
		}
		values[entry[:i]] = value
	}
	return values, nil
}

func readTrace(name string) (*chrome.Recording, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, &loadError{name, cause(err)}
	}
	defer func() { _ = file.Close() }()
	recording, err := chrome.Read(file)
	if err != nil {
		return nil, &loadError{name, cause(err)}
	}
	return recording, nil
}

func (f *replayFlags) run(cmd *cobra.Command, name string) error {
	asked, err := f.ask()
	if err != nil {
		return err
	}
	outputs, err := planOutputs(cmd)
	if err != nil {
		return err
	}
	outputs.protectPaths(name, f.baseline)
	outputs.protectProfile(f.profile)
	budgets, baseline, err := f.expectations()
	if err = cmp.Or(outputs.err(), err); err != nil {
		return err
	}
	recording, err := readTrace(name)
	if err != nil {
		return err
	}
	workload := replay.New(recording)
	workload.FromInput = f.from == "input"
	timeline := report.NewTimeline(report.Locator{})
	var reader trace.Reader
	if f.htmlFile != "" {
		reader = timeline.Read
	}
	j, err := measureReplay(workload, recording.URL, f.question, reader)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	recorded := j
	if !f.question.IsZero() {
		recorded, _ = measureReplay(workload, recording.URL, replay.Question{}, nil) // that cannot fail now
	}

	j.Page = name
	j.Profile = f.reported
	j.Conditions = &report.Conditions{Input: []string{"from " + f.from}, Policy: strings.ToLower(f.policy)}
	j.Replay = &report.Replay{URL: recording.URL, Process: recording.Process, Thread: recording.Thread, Question: asked}
	j.Replay.Others = recording.Others
	j.Replay.SetRecorded(recorded)
	if len(report.Flags(f.question)) == 0 {
		j.Replay.SetFixes(workload.Fixes(f.question))
	}
	for _, doubt := range workload.Doubts() {
		j.Notes = append(j.Notes, report.Note{Name: "replay", Message: doubt})
	}
	var outcome error
	if !j.Judge(budgets, nil, baseline) {
		outcome = statusFailed
	}
	out := newOutput(cmd)
	f.print(out, j)
	page := func(w io.Writer) error { return timeline.WriteHTML(w, j) }
	return outputs.commit(out.finish(cmp.Or(outputs.stage(f.htmlFile, page), outcome)))
}

func measureReplay(w *replay.Workload, url string, q replay.Question, also trace.Reader) (*report.Jank, error) {
	recorder := jank.Recorder{Library: report.ThirdParties(url)}
	if err := w.Run(q, trace.Tee(recorder.Read, also)); err != nil {
		return nil, err
	}
	j := report.NewJank(recorder.Report(), report.Locator{})
	j.CPU = cmp.Or(q.CPU, 1)
	j.Hz = math.Round(float64(time.Second) / float64(w.FrameInterval(q)))
	if !q.IsZero() {
		j.Cls = nil // what is painted is not replayed
	}
	return j, nil
}

func isTrace(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".json" || extension == ".gz"
}

// replayer returns what runs a sweep's trace with the options of one row.
func replayer(s *session, grid sweep.Grid) (func(loopsim.Options) error, error) {
	for _, axis := range grid.Axes {
		if !slices.Contains([]string{"cpu", "hz", "display", "policy", "profile", "device"}, axis.Name) {
			const refusal = "--vary %s: a trace can vary only cpu, hz, display, policy, profile and device"
			return nil, fmt.Errorf(refusal, axis.Name)
		}
	}
	if len(s.input) > 0 {
		return nil, errors.New("a trace has its own input")
	}
	recording, err := readTrace(s.path())
	if err != nil {
		return nil, err
	}
	workload := replay.New(recording)
	return func(o loopsim.Options) error {
		if o.Node.Name != "" {
			return errReplayInNode
		}
		q := replay.Question{CPU: cmp.Or(o.CPU, o.Device.CPU), Hz: cmp.Or(o.Hz, o.Device.Hz), Policy: o.Policy}
		q.Profile = o.Profile // so every row is simulated, and all can be compared
		q.Display = o.Display
		return workload.Run(q, o.Trace)
	}, nil
}
