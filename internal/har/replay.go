package har

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A Replay answers the requests of one run from an archive. It implements [fetch.Recording].
type Replay struct {
	archive *Archive
	start   int // the number of the first exchange that is meant for this page
	// own is the origin of the page, which stands for site, that of the recorded one.
	own, site string
	turns     map[turnKey]*turn
}

type turnKey struct {
	level int
	key   string
}

// A turn is how far a run has got through the answers to one request.
type turn struct {
	left   []*exchange
	last   *exchange
	varies bool // the answers are not all the same
}

// Replay starts a run of a page that is at an origin, and stands for the recorded site.
func (a *Archive) Replay(origin string) *Replay {
	return &Replay{archive: a, own: origin, site: cmp.Or(a.Site(), origin), turns: map[turnKey]*turn{}}
}

// Answer returns the next recorded response to a request, or why there is none.
func (r *Replay) Answer(request network.Request, doubt func(string)) (*network.Response, error) {
	urls := slices.Compact([]string{moved(request.URL, r.own, r.site), request.URL})
	x := r.find(request, urls, doubt)
	if x == nil {
		return nil, r.archive.miss(request.Method, urls)
	}
	if x.Response.Status == 101 {
		return r.archive.socket(x, doubt), nil
	}
	isConditional := request.Header.Get("if-none-match")+request.Header.Get("if-modified-since") != ""
	response, err := r.archive.response(x, isConditional)
	if response.Essence() == "text/event-stream" && (err == nil || len(x.Events) > 0) {
		err = x.stream(response, doubt)
	}
	if err != nil {
		return nil, err
	}
	if urls[0] != request.URL {
		r.bringHome(response.Header)
	}
	r.inheritLeave(x.Request.URL, response.Header)
	return response, nil
}

// Preflight returns the recorded response to a preflight, or nil. It has no delay, since the time of the request that
// waited for it includes that.
func (r *Replay) Preflight(request network.Request) *network.Response {
	e := r.archive.preflights[request.Header.Get(fetch.RequestMethod)+" "+fetch.WithoutQuery(request.URL)]
	if e == nil {
		return nil
	}
	response := &network.Response{URL: request.URL, Status: e.Response.Status, Header: e.Response.header()}
	r.inheritLeave(request.URL, response.Header)
	return response
}

// inheritLeave lets the page read what the site could: its own answers, and those that others allowed it.
func (r *Replay) inheritLeave(url string, header network.Header) {
	if fetch.OriginOf(url) == r.site && r.own != r.site {
		delete(header, fetch.AllowOrigin)
	} else if header.Get(fetch.AllowOrigin) == r.site {
		header[fetch.AllowOrigin] = []string{r.own}
	}
}

func (r *Replay) find(request network.Request, urls []string, doubt func(string)) *exchange {
	known := bodyKeys(request.Header.Get("content-type"), request.Body)
	for i, bodies := range [][strictnesses]string{known, unknownBody()} {
		for level := range strictnesses {
			for _, url := range urls {
				key := keysOf(request.Method, url, request.Header.Get("range"), bodies)[level]
				x := r.next(turnKey{level, key}, doubt)
				switch {
				case x == nil:
					continue
				case i > 0:
					doubt("got an answer from the HAR file whatever its body, since the recorded one was not saved")
				case level == butForChance:
					doubt("got the answer to a request in the HAR file that differs in a time or a random id")
				}
				return x
			}
		}
	}
	return nil
}

// next returns the answers to a request in their order, and then the last again. It returns nil if there are none.
func (r *Replay) next(k turnKey, doubt func(string)) *exchange {
	t := r.turns[k]
	if t == nil {
		all := r.archive.matches[k.level][k.key]
		if all == nil {
			return nil
		}
		// What an earlier page loaded may have come from the cache, and so not be recorded again.
		first := min(sort.Search(len(all), func(i int) bool { return all[i].number >= r.start }), len(all)-1)
		t = &turn{left: all[first:]}
		r.turns[k] = t
	}
	if len(t.left) == 0 {
		if t.varies {
			doubt("was made more often than in the HAR file, whose answers to it change; it got the last again")
		}
		return t.last
	}
	t.varies = t.varies || t.last != nil && t.left[0].differsFrom(t.last)
	t.last, t.left = t.left[0], t.left[1:]
	return t.last
}

func (x *exchange) differsFrom(before *exchange) bool {
	a, b := x.Response, before.Response
	if a.Status == 304 || b.Status == 304 || x.FromCache != "" {
		return false
	}
	sameText := *cmp.Or(a.Content.Text, new("")) == *cmp.Or(b.Content.Text, new(""))
	return a.Status != b.Status || a.Content.File != b.Content.File || !sameText
}

// miss says why a request has no answer.
func (a *Archive) miss(method string, urls []string) error {
	for _, url := range urls {
		switch near := a.paths[method+" "+fetch.WithoutQuery(url)]; {
		case near == nil:
		case near.Request.URL != url:
			return fmt.Errorf("the HAR file has that path, but as %.200s", near.Request.URL)
		case near.isUnfinished():
			return errors.New("the HAR file has the request, but it was given up before its response came")
		default:
			return errors.New("the HAR file has that URL, but with another body or range")
		}
	}
	return errors.New("it is not in the HAR file")
}

// moved returns a URL of one origin, or of its WebSockets, at another. It leaves any other URL as it is.
func moved(url, from, to string) string {
	for _, scheme := range []string{"http", "ws"} {
		if rest, ok := strings.CutPrefix(url, scheme+strings.TrimPrefix(from, "http")+"/"); ok {
			return scheme + strings.TrimPrefix(to, "http") + "/" + rest
		}
	}
	return url
}

var domainAttribute = lazy.Regexp(`(?i);\s*domain\s*=[^;]*`)

// bringHome makes the redirects and the cookies of the recorded site those of the page that stands for it.
func (r *Replay) bringHome(header network.Header) {
	for name, change := range map[string]func(string) string{
		"location":   func(url string) string { return moved(url, r.site, r.own) },
		"set-cookie": func(line string) string { return domainAttribute().ReplaceAllString(line, "") },
	} {
		if header[name] != nil {
			header[name] = sequences.Map(header[name], change)
		}
	}
}

// Connect lets an archive and then a visit answer the requests of one run. Either may be nil.
func Connect(n *fetch.Network, answers *Archive, page *Visit) *fetch.Network {
	if page != nil {
		n.Site = fetch.OriginOf(page.Address)
	}
	if answers != nil {
		n.Recordings = append(n.Recordings, answers.Replay(n.PageOrigin()))
	}
	if page != nil {
		n.Recordings = append(n.Recordings, page.Replay())
	}
	return n
}
