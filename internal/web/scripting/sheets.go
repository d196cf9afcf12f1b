package scripting

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/tasksources"
)

// byParser reports whether a change is the parser's own.
func (l *Loader) byParser() bool { return l.readyState == "loading" && !l.window.Loop.InCallback() }

// https://html.spec.whatwg.org/multipage/semantics.html#contributes-a-script-blocking-style-sheet
func (l *Loader) blocksScripts(e *dom.Node) bool { return l.byParser() && l.appliesNow(e) }

func (l *Loader) appliesNow(e *dom.Node) bool { return !hasRel(e, "alternate") && l.mediaMatches(e) }

// holdForSheet is [Loader.hold], and makes scripts and frames wait too if they must.
func (l *Loader) holdForSheet(e *dom.Node) func() {
	release := l.hold(e)
	if !l.appliesNow(e) {
		return release
	}
	byParser := l.byParser()
	unblock := l.blockRendering(e, byParser)
	resume := func() {}
	if byParser {
		resume = l.blockScripts(e)
	}
	return func() {
		resume()
		unblock()
		release()
	}
}

// blockScripts is for a sheet that the parser has found.
// BROWSERS: at one in the body Chromium's parser itself waits, so that what follows is never shown without it.
func (l *Loader) blockScripts(e *dom.Node) (resume func()) {
	l.blockingSheets++
	parser := l.parser
	rules := l.window.Agent.Profile().Rules
	inBody := !l.awaitsBody() && e.Root().Shadow() == nil
	if parser == nil || !inBody || !rules.BodySheetsPauseParser || l.window.Loop.FirstRelease {
		return func() { l.blockingSheets-- }
	}
	parser.Paused = true
	return func() {
		l.blockingSheets--
		parser.Paused = false
	}
}

// BROWSERS: a link that fails has an empty sheet, unless its digest was wrong.
//
// https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet:process-the-linked-resource
func (l *Loader) fetchSheet(e *dom.Node, isCurrent func() bool, done func(ok bool)) {
	state := links.Of(e)
	integrity := e.Attr("integrity")
	csp.Check(l.window.Global, csp.Use{Kind: csp.Style, URL: state.url, Nonce: e.Attr("nonce")})
	by := l.initiator("link", e, l.blocksScripts(e))
	l.request("style", network.Request{URL: state.url}, by, func(response *network.Response) {
		if !isCurrent() {
			done(false)
			return
		}
		response = l.sharedWith(e, response)
		if checked(response, integrity) != response {
			name := fetch.Short(response.URL)
			l.window.Loop.Gap("request:"+name, "GET "+name+" failed: "+errIntegrity.Error())
			style.DropSheet(e)
			l.SheetLoaded()
			done(false)
			return
		}
		sheet := style.Link(e, response.URL, l.cssIn(response))
		sheet.Alternate = hasRel(e, "alternate")
		sheet.Enabled = state.enabled
		l.SheetLoaded()
		l.fetchImports(sheet.NewImports(), []string{response.URL}, func(ok bool) {
			done(ok && response.Failure() == nil)
		})
	})
}

// cssIn returns the text of a style sheet, or "" if the response is not one.
// BROWSERS: the wrong MIME type is no error. The standard has it so.
func (l *Loader) cssIn(response *network.Response) string {
	// The last is what a file with no known ending is served as.
	types := []string{"text/css", "", "application/octet-stream"}
	if !slices.Contains(types, response.Essence()) && !l.window.Document.Quirks {
		return ""
	}
	source, _ := SourceOf(l.window.Global, response, l.Encoding)
	return source.Text
}

// queuedStyles marks the style elements whose load event the parser has queued.
var queuedStyles dom.Key[bool]

// https://html.spec.whatwg.org/multipage/semantics.html#update-a-style-block
func (l *Loader) updateStyleBlock(e *dom.Node) {
	if !e.IsElement() || e.Name().Local != "style" {
		return
	}
	style.DropSheet(e)
	if !l.shows(e) || style.SheetOf(e) == nil {
		return
	}
	if e.ChildCount() > 0 {
		csp.Check(l.window.Global, csp.Use{Kind: csp.Style, Text: chardata.OfChildren(e), Nonce: e.Attr("nonce")})
	}
	// The parser inserts the element and then its text, and one event answers both.
	queued := queuedStyles.Of(e)
	byParser := l.byParser()
	if imports := style.SheetOf(e).NewImports(); imports != nil {
		*queued = false
		release := l.holdForSheet(e)
		l.fetchImports(imports, []string{history.BaseURL(e.Document())}, func(ok bool) {
			l.announce(e, ok)
			release()
		})
	} else if !byParser || !*queued {
		*queued = *queued || byParser
		release := l.hold(e)
		l.window.QueueTask(tasksources.Networking, "style sheet loaded", func() {
			if !byParser || *queued {
				l.announce(e, true)
			}
			release()
		})
	}
}

// fetchImports loads sheets and all that they import. chain has the URLs that led to them, with their base last.
func (l *Loader) fetchImports(imports []*style.Import, chain []string, done func(ok bool)) {
	waiting := 1
	allOK := true
	by := fetch.Initiator{Type: "css", RenderBlocking: l.blockingSheets > 0}
	finish := func(ok bool) {
		waiting--
		allOK = allOK && ok
		if waiting == 0 {
			done(allOK)
		}
	}
	for _, rule := range imports {
		url, _ := fetch.Resolve(chain[len(chain)-1], rule.Ref)
		// A cycle is cut from its second step on, so that a style element's event is always in a later task.
		if slices.Contains(chain, url) && len(chain) > 1 {
			continue
		}
		waiting++
		l.request("style", network.Request{URL: url}, by, func(response *network.Response) {
			if response.Failure() != nil {
				finish(false)
				return
			}
			next := rule.Loaded(response.URL, l.cssIn(response)).NewImports()
			l.SheetLoaded()
			l.fetchImports(next, append(slices.Clip(chain), url), finish)
		})
	}
	finish(true)
}

// FetchImports loads the sheets of the @import rules that a script has put in a sheet.
func (l *Loader) FetchImports(sheet *style.Sheet) {
	if imports := sheet.NewImports(); imports != nil {
		loaded := l.DelayLoad()
		l.fetchImports(imports, []string{sheet.URL}, func(bool) { loaded() })
	}
}

// HidesRules reports whether a sheet came from another origin, with no leave for scripts to read it.
//
// https://drafts.csswg.org/cssom/#concept-css-style-sheet-origin-clean-flag
func HidesRules(sheet *style.Sheet, origin string) bool {
	isImported := sheet.Owner == nil && !sheet.IsConstructed()
	isFetched := isImported || sheet.Owner.Is("link") && !sheet.Owner.HasAttr("crossorigin")
	return isFetched && strings.HasPrefix(sheet.URL, "http") && fetch.OriginOf(sheet.URL) != origin
}
