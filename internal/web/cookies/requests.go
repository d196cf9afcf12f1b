package cookies

import "time"

// Requests is the jar as a page's requests use it.
type Requests struct {
	Jar  *Jar
	Date func() time.Time // the present by the calendar
}

// Header returns the value of the Cookie header for a URL, or "".
func (r Requests) Header(url string) string {
	if len(r.Jar.byDomain) == 0 {
		return "" // most pages have none, and need not pay for parsing the URL
	}
	return r.Jar.Header(ForRequest(url), r.Date())
}

// Receive stores the cookie of one Set-Cookie header.
func (r Requests) Receive(url, line string) {
	r.Jar.Set(ForRequest(url), Parse(line, r.Date()), r.Date())
}
