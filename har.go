package loopsim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/har"
	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/storage"
)

// A HAR is a recording of a site's requests and responses. It can be a page, with [HAR.Load], or answer another page's
// requests, as [Options.HAR]. A run never changes it, so runs may share it.
type HAR har.Archive

// ReadHAR reads a HAR file with the attachments beside it, or a zip file of those, of up to 256 MiB in all.
func ReadHAR(files fs.FS, name string) (*HAR, error) {
	archive, err := har.Read(files, name)
	if err != nil {
		return nil, fileError(name, err)
	}
	return (*HAR)(archive), nil
}

// Load is [Load] for the first recorded page, or the one at [Options.URL]. The page has the address that it had then.
func (h *HAR) Load(ctx context.Context, options Options) (*Page, error) {
	if options.Node.Name != "" {
		return nil, errors.New("it is not a script, which is all that Node runs")
	}
	visit, err := (*har.Archive)(h).Visit(options.URL)
	if err != nil {
		return nil, err
	}
	options.visit = visit
	return Load(ctx, nil, "", options)
}

// recordedDocument returns the page that the options' visit leads to.
func recordedDocument(o Options) document {
	visit := o.visit
	file := visit.Response.Body
	d := document{address: visit.Address, size: len(file), encoding: fetch.Encoding(file)}
	d.markup, _ = fetch.Text(visit.Response, d.encoding) // a browser showed it, whatever its bytes
	d.timing = visit.Timing(&fetch.Network{Latency: cmp.Or(o.Latency, DefaultLatency), Bandwidth: o.Bandwidth})
	return d
}

// addRecordedCookies stores those of a visit. The program's own cookies take the place of those that it began with.
func addRecordedCookies(stored *storage.Shed, o Options) {
	if o.visit == nil {
		return
	}
	jar := cookies.Requests{Jar: &stored.Cookies, Date: func() time.Time { return web.Epoch }}
	all := o.visit.Got
	if o.Storage.State == nil && o.Storage.Cookies == nil {
		all = slices.Concat(o.visit.Had, all)
	}
	for _, c := range all {
		jar.Receive(c.URL, c.Line)
	}
}

// setSite tells the cookies which hosts are the page's own.
func (p *Page) setSite(stored *storage.Shed, address string, o Options) {
	site := &stored.Cookies.Site
	site.Add(address)
	site.Add(stored.SavedFrom)
	if o.HAR != nil {
		site.Add((*har.Archive)(o.HAR).Site())
	}
	site.Doubt = func(name, host string) {
		const text = "SameSite keeps the cookie %.100q from %.100s, unless the page is deployed on that site"
		p.agent.Loop.Gap("cookies", fmt.Sprintf(text, name, host))
	}
}
