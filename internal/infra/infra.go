// Package infra has the strings and namespaces of the Infra standard, on which the other standards build.
// A string is UTF-8 that may hold lone surrogates (WTF-8).
//
// https://infra.spec.whatwg.org/
package infra

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The namespaces that HTML knows.
//
// https://infra.spec.whatwg.org/#namespaces
const (
	HTMLNamespace   = "http://www.w3.org/1999/xhtml"
	SVGNamespace    = "http://www.w3.org/2000/svg"
	MathMLNamespace = "http://www.w3.org/1998/Math/MathML"
	XLinkNamespace  = "http://www.w3.org/1999/xlink"
	XMLNamespace    = "http://www.w3.org/XML/1998/namespace"
	XMLNSNamespace  = "http://www.w3.org/2000/xmlns/"
)

// Lower returns s with its ASCII letters in lower case.
func Lower(s string) string { return mapASCII(s, 'A', 'a') }

// Upper returns s with its ASCII letters in upper case.
func Upper(s string) string { return mapASCII(s, 'a', 'A') }

// mapASCII works on bytes, because strings.Map would replace lone surrogates.
func mapASCII(s string, from, to byte) string {
	var mapped []byte
	for i := range len(s) {
		if s[i]-from < 26 {
			if mapped == nil {
				mapped = []byte(s)
			}
			mapped[i] += to - from
		}
	}
	if mapped == nil {
		return s
	}
	return string(mapped)
}

// Whitespace is ASCII whitespace.
const Whitespace = " \t\n\f\r"

// Fields splits s on ASCII whitespace.
func Fields(s string) []string { return strings.FieldsFunc(s, IsSpace) }

// IsSpace reports whether r is ASCII whitespace.
func IsSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\f' || r == '\r' }

// UTF16 returns the code units of s. Unlike package utf16, it keeps lone surrogates.
func UTF16(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if size == 1 && len(s) >= 3 && s[0] == 0xED {
			units = append(units, 0xD000|uint16(s[1]&0x3F)<<6|uint16(s[2]&0x3F))
			size = 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		s = s[size:]
	}
	return units
}

// FromUTF16 is the inverse of [UTF16].
func FromUTF16(units []uint16) string {
	s := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		if utf16.IsSurrogate(r) {
			s = append(s, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			s = utf8.AppendRune(s, r)
		}
	}
	return string(s)
}
