package timeline

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// Never stands for a time that was not reached, or that the page may not know. Scripts see it as 0.
const Never time.Duration = -1

// headerSize is what the standard counts for the headers of any response.
const headerSize = 300

// A Resource is what a page may know of one of its requests. Its times are those of the loop.
//
// Connections take no time here: they are open when the request starts.
//
// https://w3c.github.io/resource-timing/#sec-performanceresourcetiming
type Resource struct {
	fetch.Initiator

	RedirectStart, RedirectEnd     time.Duration
	FetchStart, SecureStart        time.Duration
	RequestStart                   time.Duration
	ResponseStart, ResponseEnd     time.Duration
	Redirects                      int
	Protocol, ContentType          string
	Status, TransferSize, BodySize int
	Saved                          int // of BodySize, by compression
	Server                         []ServerTiming
}

// NewResource returns what a client of an origin may know of a request.
//
// https://w3c.github.io/resource-timing/#dfn-setup-the-resource-timing-entry
func NewResource(t fetch.Timing, origin string) *Resource {
	r := &Resource{
		Initiator:     t.Initiator,
		RedirectStart: Never, RedirectEnd: Never, SecureStart: Never, RequestStart: Never, ResponseStart: Never,
		FetchStart: t.Start, ResponseEnd: t.End,
	}
	response := t.Response
	if response.Err != nil {
		return r
	}
	sameOrigin := strings.HasPrefix(response.URL, origin+"/")
	// Only these two read a body of another origin.
	if sameOrigin || t.Type == "fetch" || t.Type == "xmlhttprequest" {
		r.Status = response.Status
		r.ContentType = response.Essence()
		r.BodySize = t.Size
		r.Saved = t.Saved
	}
	if !sameOrigin && !allowsTiming(response, origin) {
		return r
	}
	if t.Redirects > 0 {
		r.Redirects = t.Redirects
		r.RedirectStart = t.Start
		r.RedirectEnd = t.FinalStart
	}
	if strings.HasPrefix(response.URL, "https:") {
		r.SecureStart = t.FinalStart
	}
	r.FetchStart = t.FinalStart
	r.RequestStart = t.FinalStart
	r.ResponseStart = t.Headers
	r.Protocol = "http/1.1"
	r.TransferSize = r.BodySize - r.Saved + headerSize
	r.Server = parseServerTiming(response.Header.Get("server-timing"))
	return r
}

// https://fetch.spec.whatwg.org/#concept-tao-check
func allowsTiming(response *network.Response, origin string) bool {
	allowed := strings.Fields(strings.ReplaceAll(response.Header.Get("timing-allow-origin"), ",", " "))
	return slices.Contains(allowed, "*") || slices.Contains(allowed, origin)
}

// A ServerTiming is one metric of a Server-Timing header.
type ServerTiming struct {
	Name, Description string
	Duration          float64
}

var (
	metricSyntax    = lazy.Regexp(`(?:"(?:\\.|[^"\\])*"|[^,"])+`)
	metricName      = lazy.Regexp("^\\s*([\\w!#$%&'*+.^`|~-]+)")
	parameterSyntax = lazy.Regexp(`;\s*([\w-]+)\s*(?:=\s*(?:"((?:\\.|[^"\\])*)"|([^\s;]*)))?`)
	numberSyntax    = lazy.Regexp(`^-?[\d.]+(?:[eE][+-]?\d{1,2})?$`)
	escapeSyntax    = lazy.Regexp(`\\(.)`)
)

// https://w3c.github.io/server-timing/#dfn-parse-a-server-timing-header-field
func parseServerTiming(header string) (metrics []ServerTiming) {
	if header == "" {
		return nil
	}
	for _, field := range metricSyntax().FindAllString(header, -1) {
		name := metricName().FindStringSubmatch(field)
		if name == nil {
			continue
		}
		metric := ServerTiming{Name: name[1]}
		// The first of each name counts.
		for _, p := range slices.Backward(parameterSyntax().FindAllStringSubmatch(field, -1)) {
			value := escapeSyntax().ReplaceAllString(p[2], "$1") + p[3]
			switch strings.ToLower(p[1]) {
			case "dur":
				metric.Duration, _ = strconv.ParseFloat(numberSyntax().FindString(value), 64)
			case "desc":
				metric.Description = value
			}
		}
		metrics = append(metrics, metric)
	}
	return metrics
}
