package storage

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/sequences"
)

// Chromium's limits.
const (
	maxCookies    = 180
	maxCookieSize = 4096
	maxCookieAge  = 400 * 24 * 60 * 60 // in seconds
)

// A Jar is the cookies that scripts have set. The zero value is empty.
//
// NOT MODELLED: a cookie's path and domain.
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
type Jar struct{ cookies []cookie }

type cookie struct {
	name, text string
	expires    time.Time
	httpOnly   bool
}

// Get returns the cookies that have not expired, oldest first.
func (j *Jar) Get(now time.Time) string {
	j.evict(now)
	return strings.Join(sequences.Map(j.cookies, cookie.String), "; ")
}

// Set stores a cookie that is written as in a Set-Cookie header. It replaces one with the same name.
//
// https://httpwg.org/specs/rfc6265.html#storage-model
func (j *Jar) Set(line string, now time.Time) {
	k := parseCookie(line, now)
	if size := len(k.name) + len(k.text); size == 0 || size > maxCookieSize || k.httpOnly {
		return
	}
	j.evict(now)
	// BROWSERS: in Chromium a cookie keeps its place only if its value stays the same.
	named := func(old cookie) bool { return old.name == k.name }
	if at := slices.IndexFunc(j.cookies, named); at >= 0 && j.cookies[at].text == k.text {
		j.cookies[at] = k
	} else {
		j.cookies = append(slices.DeleteFunc(j.cookies, named), k)
	}
	j.evict(now)
	j.cookies = j.cookies[max(len(j.cookies)-maxCookies, 0):]
}

func (j *Jar) evict(now time.Time) {
	j.cookies = slices.DeleteFunc(j.cookies, func(k cookie) bool { return !k.expires.After(now) })
}

func (k cookie) String() string {
	if k.name == "" {
		return k.text
	}
	return k.name + "=" + k.text
}

// parseCookie stands in for net/http's, which would link a network stack into a program that opens no socket.
func parseCookie(line string, now time.Time) cookie {
	pair, attributes, _ := strings.Cut(line, ";")
	if !strings.Contains(pair, "=") {
		pair = "=" + pair
	}
	k := cookie{expires: now.Add(maxCookieAge * time.Second)}
	k.name, k.text = cutPair(pair)
	var aged bool // Max-Age outranks Expires
	for attribute := range strings.SplitSeq(attributes, ";") {
		name, text := cutPair(attribute)
		switch infra.Lower(name) {
		case "max-age":
			if seconds, err := strconv.Atoi(text); err == nil {
				k.expires = now.Add(time.Duration(min(max(seconds, 0), maxCookieAge)) * time.Second)
				aged = true
			}
		case "expires":
			if date, ok := parseDate(text); ok && !aged {
				k.expires = date
			}
		case "httponly":
			k.httpOnly = true
		}
	}
	return k
}

func cutPair(pair string) (name, text string) {
	name, text, _ = strings.Cut(pair, "=")
	return strings.Trim(name, " \t"), strings.Trim(text, " \t")
}

// parseDate reads what toUTCString and toString write, and Netscape's form with dashes. A cookie's zone is ignored.
func parseDate(text string) (time.Time, bool) {
	fields := strings.Fields(strings.NewReplacer("-", " ", ",", " ").Replace(text))
	if len(fields) < 5 {
		return time.Time{}, false
	}
	for _, layout := range []string{"2 Jan 2006 15:04:05", "2 Jan 06 15:04:05", "Jan 2 2006 15:04:05"} {
		if date, err := time.Parse(layout, strings.Join(fields[1:5], " ")); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}
