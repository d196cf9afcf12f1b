package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Milliseconds formats a time with one decimal.
func Milliseconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d)/float64(time.Millisecond), 'f', 1, 64) + " ms"
}

// Count returns a number with its noun.
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + plural(n, noun) }

// many is [Count] for numbers that may be in the millions.
func many(n int, noun string) string { return number(n) + " " + plural(n, noun) }

func plural(n int, noun string) string {
	switch {
	case n == 1:
		return noun
	case strings.HasSuffix(noun, "x"):
		return noun + "es"
	}
	return noun + "s"
}

// number groups the digits in threes.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}
