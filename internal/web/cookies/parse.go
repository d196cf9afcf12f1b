package cookies

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/loopsim/loopsim/internal/infra"
)

// longAgo is the expiry of a cookie that is to be removed.
var longAgo = time.Unix(0, 0)

// After returns an expiry that is some seconds after a time, however many those are.
func After(t time.Time, seconds float64) time.Time {
	const century = 100 * 365 * 24 * time.Hour
	return t.Add(time.Duration(min(max(seconds, 0), century.Seconds()) * float64(time.Second)))
}

// Split separates the cookies of a Cookie header, each with any attributes that follow it.
func Split(header string) (lines []string) {
	attributes := []string{
		"domain", "expires", "httponly", "max-age", "partitioned", "path", "priority", "samesite", "secure",
	}
	for part := range strings.SplitSeq(header, ";") {
		name, _ := cutPair(part)
		if len(lines) > 0 && (trim(part) == "" || slices.Contains(attributes, infra.Lower(name))) {
			lines[len(lines)-1] += ";" + part
		} else {
			lines = append(lines, part)
		}
	}
	return lines
}

// Parse reads a cookie that is written as in a Set-Cookie header.
// It stands in for net/http's, which would link a network stack into a program that opens no socket.
//
// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-the-set-cookie-header-field
func Parse(line string, now time.Time) (c Cookie) {
	pair, attributes, _ := strings.Cut(line, ";")
	if !strings.Contains(pair, "=") {
		pair = "=" + pair
	}
	c.Name, c.Value = cutPair(pair)
	var aged bool // Max-Age outranks Expires
	for attribute := range strings.SplitSeq(attributes, ";") {
		name, text := cutPair(attribute)
		if len(text) > maxAttributeSize {
			continue
		}
		switch infra.Lower(name) {
		case "max-age":
			if seconds, err := strconv.ParseInt(text, 10, 32); !errors.Is(err, strconv.ErrSyntax) {
				c.Expires = After(now, float64(seconds))
				aged = true
			}
		case "expires":
			if date, ok := parseDate(text); ok && !aged {
				c.Expires = date
			}
		default:
			c.setAttribute(infra.Lower(name), text)
		}
	}
	return c
}

func (c *Cookie) setAttribute(name, text string) {
	switch name {
	case "domain":
		c.Domain = infra.Lower(strings.TrimPrefix(text, "."))
	case "path":
		c.Path = ""
		if strings.HasPrefix(text, "/") {
			c.Path = text
		}
	case "samesite":
		c.SameSite = ""
		if mode := infra.Lower(text); mode == "strict" || mode == "lax" || mode == "none" {
			c.SameSite = mode
		}
	case "secure":
		c.Secure = true
	case "httponly":
		c.HTTPOnly = true
	case "partitioned":
		c.Partitioned = true
	}
}

func cutPair(pair string) (name, text string) {
	name, text, _ = strings.Cut(pair, "=")
	return trim(name), trim(text)
}

func trim(text string) string { return strings.Trim(text, " \t") }

// parseDate takes the first token that fits each field, in any order. The zone is ignored.
//
// https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-dates
func parseDate(text string) (time.Time, bool) {
	isDelimiter := func(r rune) bool { return r != ':' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	var clock, day, month, year string
	for token := range strings.FieldsFuncSeq(text, isDelimiter) {
		digits := token[:len(token)-len(strings.TrimLeft(token, "0123456789"))]
		_, notAMonth := time.Parse("Jan", token[:min(len(token), 3)])
		switch {
		case clock == "" && strings.Count(token, ":") == 2:
			clock = strings.TrimRightFunc(token, unicode.IsLetter)
		case day == "" && (len(digits) == 1 || len(digits) == 2):
			day = digits
		case month == "" && notAMonth == nil:
			month = token[:3]
		case year == "" && len(digits) >= 2:
			year = digits
		}
	}
	layout := "15:4:5 2 Jan 2006"
	if len(year) == 2 {
		layout = "15:4:5 2 Jan 06"
	}
	date, err := time.Parse(layout, strings.Join([]string{clock, day, month, year}, " "))
	return date, err == nil && date.Year() > 1600
}
