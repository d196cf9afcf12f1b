// Package browser drives the Chrome that the user has installed, over the DevTools protocol: it opens a page in a
// fresh profile, plays input there, and reads the DOM, the console, the requests and the times.
//
// https://chromedevtools.github.io/devtools-protocol/
package browser

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/web/keys"
	"github.com/loopsim/loopsim/rendering/style"
)

// answerLimit is how long Chrome may take over one command, or over a load.
const answerLimit = time.Minute

// Settings say which browser to start, and what it is to pass for.
type Settings struct {
	Path string
	// Proxy, if set, is the only host and port that the browser can reach. Its certificates are taken on trust.
	Proxy string
	// Page has the device, the viewport, the locale, the time zone, the bandwidth and the storage.
	Page      loopsim.Options
	UserAgent string // Chrome's own if empty
	// Script runs before those of each window and worker.
	Script string
	// Traffic, if set, hears the requests of the page and its workers.
	Traffic *Traffic
}

// A Tab is the one page of a browser of its own.
type Tab struct {
	// Version is the browser's, such as "Chrome/156.0.1.2".
	Version string

	session
	settings Settings
	close    func()
	loads    chan struct{}
	written  chan struct{} // has a value once an input event has gone to the browser
	held     keys.Modifiers

	mutex   sync.Mutex
	console []Line
}

// Open starts a browser on a blank page. Closing the tab ends the browser and removes its profile.
func Open(ctx context.Context, settings Settings) (*Tab, error) {
	// Chrome keeps some files outside its profile, and leaves them there when it is killed.
	scratch, err := os.MkdirTemp("", "loopsim")
	if err != nil {
		return nil, err
	}
	t := &Tab{settings: settings, loads: make(chan struct{}, 1), written: make(chan struct{}, 1)}
	ctx, endBrowser := chromedp.NewExecAllocator(ctx, settings.switches(scratch)...)
	silent := func(string, ...any) {}
	ctx, endTab := chromedp.NewContext(ctx,
		chromedp.WithChildTargets(t.adopt), chromedp.WithDebugf(t.noteWritten),
		chromedp.WithErrorf(silent), chromedp.WithLogf(silent))
	t.close = func() {
		endBrowser()
		endTab()
		_ = os.RemoveAll(scratch)
	}
	err = chromedp.Do(ctx)
	if err == nil {
		t.session = session{ctx, chromedp.FromContext(ctx).Target}
		err = t.prepare()
	}
	if err != nil {
		t.Close()
		return nil, fmt.Errorf("%s did not start: %w", settings.Path, err)
	}
	return t, nil
}

// Close ends the browser and removes its profile.
func (t *Tab) Close() { t.close() }

func (s Settings) switches(scratch string) []chromedp.ExecAllocatorOption {
	// The values are Blink's bits for the pointer and hover media features.
	pointer := "primaryPointerType=1,availablePointerTypes=1,primaryHoverType=1,availableHoverTypes=1"
	if s.Page.Device.Pointer == loopsim.Mouse {
		pointer = "primaryPointerType=4,availablePointerTypes=4,primaryHoverType=2,availableHoverTypes=2"
	}
	switches := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(s.Path),
		chromedp.Env("TMPDIR="+scratch, "XDG_CONFIG_HOME="+scratch, "XDG_CACHE_HOME="+scratch),
		chromedp.Flag("blink-settings", pointer),
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-component-extensions-with-background-pages", true),
		// With all frames in one process, one session reaches all their elements and requests.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "Translate,MediaRouter,OptimizationHints,HttpsUpgrades,"+
			"IsolateSandboxedIframes,WebRtcHideLocalIpsWithMdns,AutofillServerCommunication,"+
			"PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"),
	)
	if s.Proxy == "" {
		return switches
	}
	host, _, _ := strings.Cut(s.Proxy, ":")
	return append(switches,
		chromedp.Flag("proxy-server", "http://"+s.Proxy),
		chromedp.Flag("proxy-bypass-list", "<-loopback>"), // which would otherwise go direct
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE "+host),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-quic", true),
		chromedp.IgnoreCertErrors,
	)
}

func (t *Tab) prepare() error {
	var version struct{ Product, UserAgent string }
	if err := t.browser().call("Browser.getVersion", nil, &version); err != nil {
		return err
	}
	t.Version = strings.TrimPrefix(version.Product, "Headless")
	t.hear(t.session)
	on(t.session, "Page.loadEventFired", func(struct{}) { raise(t.loads) })
	on(t.session, "Page.javascriptDialogOpening", func(struct{}) {
		_ = t.send("Page.handleJavaScriptDialog", object{"accept": false})
	})
	o := t.settings.Page
	size := cmp.Or(o.Viewport, o.Device.Viewport, style.Viewport{Width: 800, Height: 600})
	err := cmp.Or(
		// These two would report each change of the page, and slow it.
		t.send("CSS.disable", nil),
		t.send("DOM.disable", nil),
		t.browser().send("Browser.setDownloadBehavior", object{"behavior": "deny"}),
		t.send("Performance.enable", object{"timeDomain": "threadTicks"}),
		t.send("Page.addScriptToEvaluateOnNewDocument", object{"source": probeScript + t.settings.Script}),
		t.send("Emulation.setFocusEmulationEnabled", object{"enabled": true}),
		t.send("Emulation.setTouchEmulationEnabled", object{"enabled": t.hasTouch()}),
		t.send("Emulation.setLocaleOverride", object{"locale": cmp.Or(o.Locale, "en-US")}),
		t.send("Emulation.setTimezoneOverride", object{"timezoneId": zoneID(cmp.Or(o.TimeZone, "UTC"))}),
		t.send("Emulation.setUserAgentOverride", object{
			"userAgent":      cmp.Or(t.settings.UserAgent, version.UserAgent),
			"acceptLanguage": cmp.Or(o.Locale, "en-US"),
		}),
		t.resize(size.Width, size.Height),
	)
	if err == nil && o.Bandwidth > 0 {
		err = t.send("Network.emulateNetworkConditions",
			object{"offline": false, "latency": 0, "downloadThroughput": o.Bandwidth / 8, "uploadThroughput": -1})
	}
	return err
}

// zoneID returns ICU's name for a zone, which for an offset starts with "GMT".
func zoneID(zone string) string {
	if zone[0] == '+' || zone[0] == '-' {
		return "GMT" + zone
	}
	return zone
}

// adopt readies a worker, which waits for that.
func (t *Tab) adopt(ctx context.Context, child *chromedp.Target, info *target.Info) error {
	s := session{ctx, child}
	t.hear(s)
	if info.Type != "worker" {
		return nil
	}
	return cmp.Or(s.send("Runtime.enable", nil), s.send("Runtime.evaluate", object{"expression": t.settings.Script}))
}

func (t *Tab) hear(s session) {
	t.hearConsole(s)
	if t.settings.Traffic != nil {
		t.settings.Traffic.hear(s)
	}
}

func (t *Tab) browser() session { return session{t.ctx, chromedp.FromContext(t.ctx).Browser} }

func (t *Tab) hasTouch() bool { return t.settings.Page.Device.Pointer == loopsim.Touch }

func (t *Tab) resize(width, height float64) error {
	return t.send("Emulation.setDeviceMetricsOverride", object{
		"width": int(width), "height": int(height), "screenWidth": int(width), "screenHeight": int(height),
		"deviceScaleFactor": 1, "mobile": t.hasTouch(),
	})
}

// Load goes to an address, with the storage of the settings, and waits for the load event.
func (t *Tab) Load(address string) error {
	planted, err := t.plantStorage(address)
	if err != nil {
		return err
	}
	lower(t.loads) // the blank page has loaded
	var navigation struct{ ErrorText string }
	if err := t.call("Page.navigate", object{"url": address}, &navigation); err != nil {
		return err
	}
	if navigation.ErrorText != "" {
		return fmt.Errorf("%s did not load: %s", address, navigation.ErrorText)
	}
	select {
	case <-t.loads:
		return cmp.Or(planted(), t.send("Page.resetNavigationHistory", nil))
	case <-time.After(answerLimit):
		return fmt.Errorf("%s did not load within %v", address, answerLimit)
	case <-t.ctx.Done():
		return t.ctx.Err()
	}
}

// Work returns the processor time that the page's thread has spent in tasks.
func (t *Tab) Work() (time.Duration, error) {
	var result struct {
		Metrics []struct {
			Name  string
			Value float64
		}
	}
	err := t.call("Performance.getMetrics", nil, &result)
	for _, metric := range result.Metrics {
		if metric.Name == "TaskDuration" {
			return time.Duration(metric.Value * float64(time.Second)), nil
		}
	}
	return 0, err
}

// Sleep lets the page run for a while.
func (t *Tab) Sleep(d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-t.ctx.Done():
		return t.ctx.Err()
	}
}
