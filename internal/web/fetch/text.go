package fetch

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/loopsim/loopsim/agent/network"
)

// Encoding returns the encoding that a page declares in a meta element, or UTF-8.
func Encoding(page []byte) encoding.Encoding {
	// With no declaration the library guesses from the bytes. Show it only ASCII
	// and one character of UTF-8, so that the guess is UTF-8.
	head := slices.DeleteFunc(bytes.Clone(page[:min(len(page), 1020)]), func(b byte) bool { return b >= 0x80 })
	if declared, name, _ := charset.DetermineEncoding(append(head, "é  "...), ""); !strings.HasPrefix(name, "utf-") {
		return declared
	}
	return unicode.UTF8
}

// Decode turns a file into text. A byte order mark overrides the encoding. If
// bytes do not fit, the text has U+FFFD in their place and the error says where.
//
// https://encoding.spec.whatwg.org/#decode
func Decode(file []byte, e encoding.Encoding) (string, error) {
	var decoded strings.Builder
	decoded.Grow(len(file))
	_, err := io.Copy(&decoded, transform.NewReader(bytes.NewReader(file), unicode.BOMOverride(e.NewDecoder())))
	text := decoded.String()
	if at := strings.Index(text, "\uFFFD"); at >= 0 && !bytes.Contains(file, []byte("\uFFFD")) {
		err = fmt.Errorf("line %d has bytes that are not valid %v: save the file as UTF-8, or declare its encoding",
			1+strings.Count(text[:at], "\n"), e)
	} else if strings.Contains(text[:min(len(text), 4)], "\x00") {
		err = fmt.Errorf("it is not text, or is UTF-16 with no byte order mark: save the file as UTF-8")
	}
	return text, err
}

// Text returns the body of a response as text, in its own charset, or else in fallback.
func Text(r *network.Response, fallback encoding.Encoding) (string, error) {
	_, parameters, _ := mime.ParseMediaType(r.Type)
	if declared, _ := charset.Lookup(parameters["charset"]); declared != nil {
		fallback = declared
	}
	return Decode(r.Body, fallback)
}
