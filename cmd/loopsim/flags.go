package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/flow"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/js/intl"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// pageFlags are the flags that mean the same in every command that runs a page.
type pageFlags struct {
	profile   string
	policy    string
	schedule  string
	limit     time.Duration
	inputs    []string
	inputFile string
	traceFile string
	bandwidth string
	viewport  string
	device    string
	display   string
	root      string
	maps      []string
	mocks     []string
	harFile   string
	flow      *flow.Flow // of the input file, if that is one
	route     string
	storage   storageFlags
	memoryMiB int
	realTime  time.Duration
	options   loopsim.Options
	given     func(flag string) bool
}

// register adds the flags to a command's, except those that make no sense for it.
func (f *pageFlags) register(to *pflag.FlagSet, profile string, except ...string) {
	o := &f.options
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	to.SortFlags = false
	flags.StringVar(&f.profile, "profile", profile, "whose rules to follow: "+profileNames)
	flags.StringVar(&f.policy, "policy", ownPolicy, "how a browser picks its next task: "+policyNames)
	flags.DurationVar(&f.limit, "for", time.Minute, "virtual time to run for, at most")
	flags.StringArrayVar(&f.inputs, "input", nil, "what the user does, such as '300ms click #save' (repeatable)")
	flags.StringVar(&f.inputFile, "input-file", "", "a `file` with one input a line, or a flow of DevTools' Recorder")
	f.given = to.Changed
	flags.StringVar(&f.device, "device", "", "set the viewport, pointer, hz and cpu by `name`: "+deviceNames())
	flags.Float64Var(&o.Hz, "hz", 60, "the display's refresh `rate`")
	flags.StringVar(&f.display, "display", "", displayUsage)
	flags.Float64Var(&o.CPU, "cpu", 1, "slow all modelled work down by this `factor`")
	flags.DurationVar(&o.Latency, "latency", loopsim.DefaultLatency, "time to fetch a resource")
	flags.StringVar(&f.bandwidth, "bandwidth", unlimited, "the `rate` that all downloads share, such as 1.6Mbps")
	flags.StringVar(&f.viewport, "viewport", "800x600", "the `size` of the window")
	flags.StringVar(&o.Locale, "locale", "en-US", "the user's language, as a `tag` such as de-DE")
	flags.StringVar(&o.TimeZone, "timezone", "UTC", "the user's time `zone`, such as Europe/Berlin")
	flags.StringVar(&f.root, "root", "", "the `folder` served as http://localhost/ (default: FILE's own)")
	flags.StringArrayVar(&f.maps, "map", nil, "`URL=DIR`: answer URLs that start with URL from a folder (repeatable)")
	flags.StringVar(&f.route, "url", "", "the `route` that the page starts on, such as /orders?x=1")
	flags.StringArrayVar(&f.mocks, "mock", nil,
		"a `rule` such as 'GET /api/orders*=orders.json', then a status, delay or headers (repeatable)")
	flags.StringVar(&f.harFile, "har", "", "answer requests from a HAR `file`, if no mock or file does")
	f.storage.register(flags)
	flags.Uint64Var(&o.Seed, "seed", 0, "vary the open choices and Math.random; 0 takes the fixed defaults")
	flags.StringVar(&f.schedule, "schedule", "", "replay a `schedule` that explore printed")
	flags.DurationVar(&o.Jitter, "jitter", agent.DefaultJitter, "how late the open choices may make a task or a frame")
	flags.StringVar(&f.traceFile, "trace", "", "write a trace to a `file`, for Perfetto or DevTools")
	flags.BoolVar(&o.Vitals, "vitals", false, "lay out each frame, for LCP and layout shifts in the trace")
	f.registerLimits(flags)
	flags.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains(except, flag.Name) {
			to.AddFlag(flag)
		}
	})
}

func (f *pageFlags) registerLimits(flags *pflag.FlagSet) {
	const realTime = 25 * time.Second
	l := &f.options.Limits
	usual := loopsim.DefaultLimits()
	flags.IntVar(&l.Steps, "max-steps", usual.Steps, "limit on the calls and branches of one task")
	flags.IntVar(&l.Microtasks, "max-microtasks", usual.Microtasks, "limit on the microtasks of one checkpoint")
	flags.DurationVar(&l.TaskTime, "max-task-time", usual.TaskTime, "limit on the virtual time of one task")
	flags.IntVar(&f.memoryMiB, "max-memory", usual.Memory>>20, "limit on a page's memory, in `MiB`")
	flags.IntVar(&l.Workers, "max-workers", usual.Workers, "limit on the workers that are alive at once")
	flags.IntVar(&l.Frames, "max-frames", usual.Frames, "limit on the iframes that are in the page at once")
	flags.IntVar(&l.Requests, "max-requests", usual.Requests, "limit on the requests that are in flight at once")
	flags.DurationVar(&f.realTime, "max-real-time", realTime, "limit on this machine's processor time for one task")
}

// check completes the options from the flags, or says which flag is wrong.
func (f *pageFlags) check() (err error) {
	o := &f.options
	lowestCount := min(o.Limits.Steps, o.Limits.Microtasks, o.Limits.Workers, o.Limits.Frames, o.Limits.Requests)
	switch {
	case !(o.Hz >= 1 && o.Hz <= 10_000):
		return fmt.Errorf("--hz %v: it must be between 1 and 10000", o.Hz)
	case !(o.CPU >= 0.01 && o.CPU <= 1000):
		return fmt.Errorf("--cpu %v: it must be between 0.01 and 1000", o.CPU)
	case f.limit <= 0:
		return fmt.Errorf("--for %v: it must be positive", f.limit)
	case o.Jitter < 0 || o.Jitter > time.Hour:
		return fmt.Errorf("--jitter %v: it must be between 0 and 1h", o.Jitter)
	case o.Latency < 0:
		return fmt.Errorf("--latency %v: it must not be negative", o.Latency)
	case lowestCount <= 0 || o.Limits.TaskTime <= 0 || f.realTime <= 0:
		return errors.New("each --max limit must be positive")
	case f.memoryMiB < 8 || f.memoryMiB > 1<<20:
		return fmt.Errorf("--max-memory %d: it must be between 8 and 1048576", f.memoryMiB)
	}
	// In the options, zero means the default.
	o.Latency = max(o.Latency, time.Nanosecond)
	o.Jitter = max(o.Jitter, time.Nanosecond)
	o.Limits.Memory = f.memoryMiB << 20
	o.Policy, err = policyOf(f.policy)
	if err != nil {
		return err
	}
	*o, err = withProfile(*o, f.profile)
	if err != nil {
		return err
	}
	o.Bandwidth, err = parseBandwidth(f.bandwidth)
	if err != nil {
		return fmt.Errorf("--bandwidth %q: %w", f.bandwidth, err)
	}
	o.Viewport, err = input.ParseSize(f.viewport)
	if err != nil {
		return fmt.Errorf("--viewport %q: %w", f.viewport, err)
	}
	_, _, err = intl.Settings(o.Locale, o.TimeZone)
	return cmp.Or(err, f.applyDevice(), f.applyDisplay())
}

// openMaps completes the options with the folders of --map, for a page at an origin.
func (f *pageFlags) openMaps(origin string, outputs *outputFiles) (err error) {
	o := &f.options
	o.Maps = map[string]fs.FS{}
	for _, entry := range f.maps {
		prefix, folder, ok := strings.Cut(entry, "=")
		prefix, err = fetch.Resolve(origin, prefix)
		if err != nil || !ok {
			return fmt.Errorf("--map %q: it must be URL=DIR", entry)
		}
		o.Maps[prefix], err = outputs.openFolder(folder)
		if err != nil {
			return fmt.Errorf("--map: %w", err)
		}
	}
	return nil
}

// actions returns the input of the file, and then that of the flags.
func (f *pageFlags) actions() (actions []input.Action, err error) {
	if f.inputFile != "" {
		text, err := readText(f.inputFile)
		if err == nil {
			actions, err = f.parseInput(text)
		}
		if err != nil {
			return nil, fmt.Errorf("--input-file %s: %w", f.inputFile, cause(err))
		}
	}
	for _, line := range f.inputs {
		action, err := input.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("--input %w", err)
		}
		actions = append(actions, action)
	}
	return actions, nil
}
