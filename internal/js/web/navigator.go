package web

import (
	"cmp"
	"strings"

	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/tasksources"
)

// navigator is the name of its interface.
type navigator string

func (n navigator) InterfaceName() string { return string(n) }

// The page is told of a desktop with a good connection, no plug-ins, and a user who has expressed no preference.
//
// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
func declareNavigator(s *webidl.Set) {
	onGlobal(s, func(c class[global]) {
		if c.r.scope == idl.InWorker {
			c.singleton("navigator", func() any { return navigator("WorkerNavigator") })
		} else {
			c.singleton("navigator", func() any { return navigator("Navigator") })
		}
	})
	extend(s, "Window", func(c class[global]) {
		c.replaceable("clientInformation", func() any { return c.r.rt.Global().Get("navigator") })
	})
	declare[navigator](s, "WorkerNavigator", nil)
	declare(s, "Navigator", func(c class[navigator]) {
		vendor := ""
		if c.r.chromiumVersion() != "" {
			vendor = "Google Inc."
		}
		c.Fixed(dict{
			{"vendor", vendor}, {"vendorSub", ""}, {"productSub", "20030107"},
			{"cookieEnabled", true}, {"doNotTrack", nil}, {"webdriver", false},
			{"maxTouchPoints", c.r.maxTouchPoints()}, {"pdfViewerEnabled", false},
		})
		c.Method("javaEnabled", func(navigator, call) any { return false })
		c.Same("plugins", func(navigator) any { return recordOf("PluginArray") }, nil)
		c.Same("mimeTypes", func(navigator) any { return recordOf("MimeTypeArray") }, nil)
	})
	extend(s, "Navigator WorkerNavigator", func(c class[navigator]) {
		c.Fixed(dict{
			{"userAgent", c.r.userAgent()}, {"appVersion", strings.TrimPrefix(c.r.userAgent(), "Mozilla/")},
			{"appName", "Netscape"}, {"appCodeName", "Mozilla"}, {"product", "Gecko"}, {"platform", "Linux x86_64"},
			{"onLine", true}, {"hardwareConcurrency", 4}, {"deviceMemory", 8},
		})
		c.Fixed(dict{{"language", c.r.Locale}, {"languages", []string{c.r.Locale}}})
		c.Same("connection", func(navigator) any { return &quietTarget{name: "NetworkInformation"} }, nil)
		c.Same("userAgentData", func(navigator) any { return recordOf("NavigatorUAData") }, nil)
	})
	for _, name := range []string{"PluginArray", "MimeTypeArray"} {
		declare(s, name, func(c class[recordOf]) {
			c.Fixed(dict{{"length", 0}})
			c.Method("item", func(recordOf, call) any { return nil })
			c.Method("namedItem", func(recordOf, call) any { return nil })
		})
	}

	// https://wicg.github.io/netinfo/#networkinformation-interface
	declare(s, "NetworkInformation", func(c class[*quietTarget]) {
		c.Fixed(dict{{"effectiveType", "4g"}, {"rtt", 50}, {"downlink", 10}, {"saveData", false}})
	})
	declare(s, "NavigatorUAData", defineUserAgentData)
}

func (r *Realm) userAgent() string {
	return cmp.Or(r.agent.Profile().UserAgent, "Mozilla/5.0 (X11; Linux x86_64) loopsim")
}

var chromiumVersion = lazy.Regexp(`Chrome/(\d+)`)

// chromiumVersion returns the major version that the user agent claims to be of, or "".
func (r *Realm) chromiumVersion() string {
	if match := chromiumVersion().FindStringSubmatch(r.userAgent()); match != nil {
		return match[1]
	}
	return ""
}

// https://wicg.github.io/ua-client-hints/#navigatoruadata
func defineUserAgentData(c class[recordOf]) {
	brands := func(minor string) (list []any) {
		if major := c.r.chromiumVersion(); major != "" {
			list = append(list, dict{{"brand", "Chromium"}, {"version", major + minor}})
		}
		return list
	}
	hints := dict{{"brands", brands("")}, {"mobile", false}, {"platform", "Linux"}}
	c.Fixed(hints)
	c.Method("toJSON", func(recordOf, call) any { return hints })
	c.Method("getHighEntropyValues", func(_ recordOf, a call) any {
		further := map[string]any{
			"architecture": "x86", "bitness": "64", "formFactors": []string{"Desktop"}, "model": "", "wow64": false,
			"fullVersionList": brands(".0.0.0"), "platformVersion": "",
			"uaFullVersion": c.r.chromiumVersion() + ".0.0.0",
		}
		values := hints[:len(hints):len(hints)]
		for _, name := range webidl.Items(a.Arg(0)) {
			if v, known := further[name.String()]; known {
				values = append(values, member{Name: name.String(), Value: v})
			}
		}
		return c.r.Promising(func(p *webidl.Promise) {
			task := tasksources.Task{Name: "getHighEntropyValues", Run: func() { p.Resolve(values) }, Hop: true}
			c.r.global.Queue(tasksources.DOMManipulation, task)
		})
	})
}
