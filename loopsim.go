// Package loopsim runs real HTML and JavaScript on a deterministic model of the
// browser's event loop, in virtual time.
//
// [Load] returns a [Page] at time 0, before any script has run. Time moves only
// inside the methods that step or run it: by the modelled cost of the page's
// work, and by jumping over the stretches in which it is idle. Equal inputs
// give equal runs, on any machine.
//
// To model a loop in Go alone, with no JavaScript, use package agent.
package loopsim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/internal/absence"
	counted "github.com/loopsim/loopsim/internal/cost"
	css "github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/har"
	"github.com/loopsim/loopsim/internal/js/intl"
	nodejs "github.com/loopsim/loopsim/internal/js/node"
	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/node/nodeloop"
	"github.com/loopsim/loopsim/internal/node/resolve"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/seed"
	"github.com/loopsim/loopsim/rendering/display"
	"github.com/loopsim/loopsim/rendering/style"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Options configure a page. The zero value is the spec profile on a 60 Hz display.
type Options struct {
	Profile agent.Profile // the zero value means [agent.Spec]
	// Policy, if set, selects tasks in place of the profile's own policy.
	Policy tasksources.Policy
	// Node, if it has a name, runs a script on Node's loop instead of in a page.
	Node node.Profile

	// Device, such as [MidRangePhone], gives the pointer, and the Hz, CPU and Viewport that are left zero.
	Device Device

	Hz      float64       // the display's refresh rate; 60 if zero
	CPU     float64       // how many times slower than the reference machine all modelled work is; 1 if zero
	Prices  *cost.Prices  // of that work on the reference machine; [cost.Default] if nil
	Latency time.Duration // the time to fetch a resource; [DefaultLatency] if zero
	// Bandwidth is how many bits a second all downloads share, from 1000 up. If it is zero, their size does not matter.
	Bandwidth int64

	// Display, if set, takes the place of a fixed one at Hz.
	Display display.Display

	// Viewport is the size of the window; 800 by 600 if zero.
	Viewport style.Viewport
	// Locale is the user's language, such as "de-DE"; "en-US" if empty.
	Locale string
	// TimeZone is the user's, such as "Europe/Berlin" or "+05:30"; "UTC" if empty. The machine's database is not read.
	TimeZone string

	// Seed sets Math.random and crypto. Unless it is 0, it also answers the open choices at random, and varies times.
	Seed uint64
	// Noise has the distributions by which a seed does that. With a Chooser there is none.
	Noise noise.Model
	// Chooser, if set, answers the open choices in place of the seed.
	Chooser core.Chooser
	// Jitter bounds how late those choices may make a task; [agent.DefaultJitter] if zero.
	Jitter time.Duration

	// URL is the address that the page starts at, such as "/orders?x=1", relative to its file.
	// If that is an index.html, a page of its folder that has the address, such as orders.html, is loaded instead.
	URL string
	// Maps are stand-ins for remote folders, by the start of the URLs that they answer.
	Maps map[string]fs.FS

	// Storage is what the page finds in its cookies and its storage. Node has none.
	Storage Storage

	// Intercept, if set, is asked for each response first. It returns nil to pass.
	Intercept func(network.Request) *network.Response

	// HAR, if set, answers the requests that no file or map does, each after its recorded time and the latency.
	// Those to the page's own origin stand for those to the recorded page's.
	HAR *HAR

	// Trace, if set, reads every event. The page then keeps no console lines of its own.
	Trace trace.Reader
	// Sampling adds samples of the running scripts and counts of their calls to the trace, from which a jank report
	// names the lines that took the time.
	Sampling bool
	// Vitals adds the largest contentful paints and the layout shifts to the trace, for which each frame is laid out.
	// Otherwise that happens only for a page that observes them.
	Vitals bool
	// OneRun makes a gap of each missing API that the page looks for. Otherwise a page that has a Trace and looks for
	// one is also run a second time, unseen, to find out whether it would use it.
	OneRun bool
	Limits Limits

	zone    *time.Location // what TimeZone names
	watcher absence.Watcher
	visit   *har.Visit // to the page, if that is a recorded one

	firstRelease bool // wrote the schedule that the Chooser replays, which a trial's chooser does not know
}

// DefaultLatency is about what a fetch from a server on the same machine takes.
const DefaultLatency = time.Millisecond

// Load opens a page, or a script in an empty page, from files, which are served
// as http://localhost/. The name ends in .html, .htm, .js or .mjs. For one that ends in .har or .zip, see [HAR].
//
// The page stops when ctx ends, and the method that is running it returns within a second; see [ErrAbandoned]. For
// that, if ctx can end, the page runs and calls its callbacks on another goroutine while the method waits.
//
// Close the page to free its memory.
func Load(ctx context.Context, files fs.FS, name string, options Options) (*Page, error) {
	if har.IsName(name) {
		recording, err := ReadHAR(files, name)
		if err != nil {
			return nil, err
		}
		return recording.Load(ctx, options)
	}
	options = options.onDevice().forSchedule()
	if !slices.Contains([]Pointer{"", Mouse, Touch}, options.Device.Pointer) {
		return nil, errors.New("the options need a Pointer that is Mouse, Touch or empty")
	}
	if !(options.Hz >= 0 && options.Hz <= 10_000 && options.CPU >= 0 && options.CPU <= 1000) || options.Latency < 0 {
		return nil, errors.New("the options need Hz up to 10000 and CPU up to 1000, and none may be negative")
	}
	if options.Display != nil {
		if err := display.Check(options.Display); err != nil {
			return nil, err
		}
	}
	if options.Bandwidth != 0 && options.Bandwidth < fetch.MinBandwidth {
		return nil, errors.New("the options need a Bandwidth of zero, or of at least 1000")
	}
	locale, zone, err := intl.Settings(options.Locale, options.TimeZone)
	if err != nil {
		return nil, err
	}
	options.Locale = locale
	options.zone = zone
	if options.visit != nil {
		return loadWindow(ctx, files, name, recordedDocument(options), options)
	}
	source := fetch.URLOf(name)
	address, name, err := fetch.FindPage(files, name, options.URL)
	if err != nil {
		return nil, err
	}
	file, err := fetch.ReadFile(files, name)
	if err != nil {
		return nil, fileError(name, err)
	}
	if options.Node.Name != "" {
		return loadProcess(ctx, files, name, file, options)
	}
	d := document{address: address, size: len(file)}
	d.markup, err = markupOf(source, file)
	if err != nil {
		return nil, fileError(name, err)
	}
	if fetch.TypeOf(name) == "text/html" {
		d.encoding = fetch.Encoding(file)
		d.timing = arrivalOf(address, file, options)
	}
	return loadWindow(ctx, files, name, d, options)
}

// arrivalOf returns when a page's own file comes. That is at once unless the bandwidth is limited, so that a latency
// alone, which is for slow answers, does not move the page away from the times of its input.
func arrivalOf(address string, file []byte, o Options) fetch.Timing {
	if o.Bandwidth == 0 {
		return fetch.Timing{}
	}
	latency := cmp.Or(o.Latency, DefaultLatency)
	response := &network.Response{URL: address, Status: 200, Type: "text/html", Body: file}
	n := fetch.Network{Bandwidth: o.Bandwidth}
	return n.Download(fetch.Timing{URL: address, Headers: latency, End: latency, Response: response})
}

// forSchedule gives a schedule of the first release the times that it was found under.
func (o Options) forSchedule() Options {
	if !eventloop.IsOfFirstRelease(o.Chooser) {
		return o
	}
	o.firstRelease = true
	if o.Prices == nil || *o.Prices == cost.Default() {
		o.Prices = new(cost.Prices(counted.First()))
	}
	return o
}

// A document is the top-level page, before it is parsed.
type document struct {
	address, markup string
	size            int               // of its file
	encoding        encoding.Encoding // nil for the page around a script
	timing          fetch.Timing      // with no response if it is there at time 0
}

func loadWindow(ctx context.Context, files fs.FS, name string, d document, options Options) (*Page, error) {
	stored, err := seed.Seed(options.Storage).Plant(fetch.OriginOf(d.address), web.Epoch)
	if err != nil {
		return nil, err
	}
	addRecordedCookies(stored, options)

	p := newPage(ctx, options)
	isTrial := options.watcher != nil
	if options.Trace != nil && !isTrial {
		options = p.inquire(ctx, files, name, options)
	}
	settings := p.settings(ctx, files, options)
	settings.Storage = stored
	settings.Arrival = d.timing
	p.agent = agent.New(p.agentOptions(options))
	p.agent.Loop.FirstRelease = options.firstRelease
	p.loop = p.agent
	p.setSite(stored, d.address, options)
	if !isTrial {
		p.showTo(eventloop.InspectorOf(ctx))
	}
	p.realm, p.window = web.NewWindow(p.agent, d.address, settings)
	if d.encoding != nil {
		p.window.Loader.Encoding = d.encoding
	}
	if err := p.window.Load(d.markup, d.size); err != nil {
		p.Close()
		return nil, fileError(name, err)
	}
	return p, nil
}

// markupOf returns the HTML of a page, or of an empty page around a script.
func markupOf(address string, file []byte) (string, error) {
	var scriptType string
	switch strings.ToLower(path.Ext(address)) {
	case ".html", ".htm":
		return fetch.Decode(file, fetch.Encoding(file))
	case ".mjs":
		scriptType = "module"
	case ".js":
	default:
		return "", errors.New("its name must end in .html, .htm, .js, .mjs or .har")
	}
	_, err := fetch.Decode(file, unicode.UTF8)
	const page = `<!doctype html><body><script type="%s" src="%s"></script>`
	return fmt.Sprintf(page, scriptType, html.EscapeString(address)), err
}

func fileError(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &fs.PathError{Op: "load", Path: name, Err: err}
}

func loadProcess(ctx context.Context, files fs.FS, name string, file []byte, options Options) (*Page, error) {
	if _, err := fetch.Decode(file, unicode.UTF8); err != nil {
		return nil, fileError(name, err)
	}
	// Node takes a file for JavaScript unless it knows better, and it knows the endings of TypeScript in lower case.
	isScript := fetch.TypeOf(name) == "text/javascript" || path.Ext(name) == "" ||
		resolve.IsTypeScript(strings.ToLower(name)) && !options.Node.OldLanguage
	if !isScript {
		return nil, fileError(name, errors.New("it is not a script, which is all that Node runs"))
	}
	if options.Node.OldLanguage && strings.EqualFold(path.Ext(name), ".mjs") {
		return nil, fileError(name, errors.New("it is an ES module, which Node 10 cannot run"))
	}
	p := newPage(ctx, options)
	p.process = nodeloop.New(nodeloop.Profile(options.Node), p.agentOptions(options))
	p.loop = p.process
	p.agent = p.process.Web
	p.showTo(eventloop.InspectorOf(ctx))
	p.realm = nodejs.NewProcess(p.process, p.settings(ctx, files, options), "/"+name)
	return p, nil
}

func (p *Page) agentOptions(o Options) agent.Options {
	prices := cost.Default()
	if o.Prices != nil {
		prices = *o.Prices
	}
	if o.Policy != nil {
		if o.Profile == (agent.Profile{}) {
			o.Profile = agent.Spec()
		}
		o.Profile.Policy = o.Policy
	}
	limits := o.Limits.orDefaults()
	return agent.Options{
		Profile: o.Profile, Chooser: o.Chooser, Jitter: o.Jitter, Trace: p.read,
		Seed: o.Seed, Noise: o.Noise,
		Prices:        prices.Scaled(cmp.Or(o.CPU, 1)),
		FrameInterval: display.Hz(cmp.Or(o.Hz, 60)),
		Display:       o.Display,
		Limits: core.Limits{
			Microtasks: limits.Microtasks, TaskTime: limits.TaskTime, StalledTasks: stalledTasks,
		},
	}
}

func (p *Page) settings(ctx context.Context, files fs.FS, o Options) web.Settings {
	limits := o.Limits.orDefaults()
	size := cmp.Or(o.Viewport, style.Viewport{Width: 800, Height: 600})
	return web.Settings{
		Locale:   o.Locale,
		TimeZone: o.zone,
		Context:  ctx,
		Seed:     o.Seed,
		Sampling: o.Sampling,
		Vitals:   o.Vitals,
		Traced:   o.Trace != nil,
		Absences: o.watcher,
		Viewport: css.Viewport{Width: size.Width, Height: size.Height, Pointer: string(o.Device.Pointer)},
		Network: har.Connect(&fetch.Network{
			Root:        files,
			Maps:        o.Maps,
			Intercept:   o.Intercept,
			Latency:     cmp.Or(o.Latency, DefaultLatency),
			Bandwidth:   o.Bandwidth,
			MaxRequests: limits.Requests,
		}, (*har.Archive)(o.HAR), o.visit),
		WorkerLimit: limits.Workers,
		FrameLimit:  limits.Frames,
		MemoryLimit: limits.Memory,
		StepLimit:   limits.Steps,
		Output:      &p.output,
	}
}
