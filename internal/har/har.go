// Package har reads and writes HTTP Archives.
//
// http://www.softwareishard.com/blog/har-12-spec/. Fields whose names start with "_" are those of Chromium's DevTools
// and of Playwright.
package har

import "time"

// A Log is the content of a HAR file.
type Log struct {
	Version string  `json:"version"`
	Creator Creator `json:"creator"`
	Pages   []Page  `json:"pages,omitempty"`
	Entries []Entry `json:"entries"`
}

// A Creator is the program that saved a log.
type Creator struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// A Page is a group of entries: a tab, or one navigation of it.
type Page struct {
	Started time.Time `json:"startedDateTime"`
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Timings struct{}  `json:"pageTimings"`
}

// An Entry is one request and its response. Each hop of a redirect is an entry.
type Entry struct {
	Page         string    `json:"pageref,omitempty"`
	Started      time.Time `json:"startedDateTime"`
	Time         float64   `json:"time"` // in milliseconds, from Started to the last byte
	Request      Request   `json:"request"`
	Response     Response  `json:"response"`
	Cache        struct{}  `json:"cache"`
	Timings      Timings   `json:"timings"`
	ResourceType string    `json:"_resourceType,omitempty"` // "document", "script", "websocket" and so on
	Messages     []Message `json:"_webSocketMessages,omitempty"`
	Events       []Event   `json:"_eventSourceMessages,omitempty"`
	FromCache    string    `json:"_fromCache,omitempty"` // "memory" or "disk"
}

// A Pair is a header or a parameter.
type Pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Cookie is one that was sent or set.
type Cookie struct {
	Name     string `json:"name"`
	Value    string `json:"value"`
	Path     string `json:"path,omitempty"`
	Domain   string `json:"domain,omitempty"`
	HTTPOnly bool   `json:"httpOnly,omitempty"`
}

// A Request is what the browser sent.
type Request struct {
	Method      string    `json:"method"`
	URL         string    `json:"url"`
	HTTPVersion string    `json:"httpVersion"`
	Cookies     []Cookie  `json:"cookies"`
	Headers     []Pair    `json:"headers"`
	Query       []Pair    `json:"queryString"`
	PostData    *PostData `json:"postData,omitempty"`
	HeadersSize int64     `json:"headersSize"`
	BodySize    int64     `json:"bodySize"`
}

// PostData is the body of a request.
type PostData struct {
	MIMEType string `json:"mimeType"`
	Text     string `json:"text"`
	File     string `json:"_file,omitempty"` // holds the body in place of Text
}

// A Response is what came back. A request that failed has no positive Status.
type Response struct {
	Status       int      `json:"status"`
	StatusText   string   `json:"statusText"`
	HTTPVersion  string   `json:"httpVersion"`
	Cookies      []Cookie `json:"cookies"`
	Headers      []Pair   `json:"headers"`
	Content      Content  `json:"content"`
	RedirectURL  string   `json:"redirectURL"`
	HeadersSize  int64    `json:"headersSize"`
	BodySize     int64    `json:"bodySize"`
	TransferSize int64    `json:"_transferSize,omitempty"` // with the headers
	Error        string   `json:"_error,omitempty"`        // such as "net::ERR_CONNECTION_REFUSED"
	FailureText  string   `json:"_failureText,omitempty"`  // Playwright's name for Error
}

// Content is the body of a response, after any Content-Encoding is undone.
type Content struct {
	Size     int64   `json:"size"` // in bytes, or -1 if that is not known
	MIMEType string  `json:"mimeType"`
	Text     *string `json:"text,omitempty"`     // nil if the body was not saved
	Encoding string  `json:"encoding,omitempty"` // "base64", or none for text that is already decoded
	File     string  `json:"_file,omitempty"`    // holds the body in place of Text
}

// Timings are the phases of an entry, in milliseconds. One that does not apply is -1.
type Timings struct {
	Blocked float64 `json:"blocked"`
	DNS     float64 `json:"dns"`
	Connect float64 `json:"connect"`
	SSL     float64 `json:"ssl"` // a part of Connect
	Send    float64 `json:"send"`
	Wait    float64 `json:"wait"`
	Receive float64 `json:"receive"`
}

// A Message is a message of a WebSocket.
type Message struct {
	Type   string  `json:"type"`   // "send" or "receive"
	Time   float64 `json:"time"`   // in seconds since 1970
	Opcode int     `json:"opcode"` // 1 for text, or 2 for bytes in base64
	Data   string  `json:"data"`
}

// An Event is a server-sent event.
type Event struct {
	Time float64 `json:"time"` // in seconds since 1970
	Name string  `json:"eventName"`
	ID   string  `json:"eventId"`
	Data *string `json:"data,omitempty"` // nil in a sanitized file
}
