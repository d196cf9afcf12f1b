package display

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Parse reads a rate such as "60", or the range of a [Variable] display such as "48-144". After it may come "+cap30"
// for [Throttled], and "+vsync" or "+vsync8ms" for a [Pipeline].
func Parse(text string) (Display, error) {
	parts := strings.Split(strings.ToLower(text), "+")
	if len(parts) > 3 {
		return nil, errors.New("it may have one +cap and one +vsync")
	}
	d, err := parseScreen(parts[0])
	for _, part := range parts[1:] {
		if err == nil {
			d, err = wrap(d, part)
		}
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func parseScreen(text string) (Display, error) {
	low, high, isRange := strings.Cut(text, "-")
	longest, err := parseRate(low)
	if err != nil || !isRange {
		return Fixed{longest}, err
	}
	shortest, err := parseRate(high)
	if err == nil && shortest >= longest {
		err = errors.New("a range must rise, as 48-144 does")
	}
	return Variable{shortest, longest}, err
}

func wrap(d Display, text string) (Display, error) {
	if rate, ok := strings.CutPrefix(text, "cap"); ok {
		period, err := parseRate(rate)
		return Throttled{d, period}, err
	}
	if text == "vsync" {
		return Pipeline{Display: d}, nil
	}
	delay, ok := strings.CutPrefix(text, "vsync")
	latency, err := time.ParseDuration(delay)
	if !ok || err != nil || latency < 0 || latency > time.Second {
		return nil, fmt.Errorf("%q must be like cap30, vsync or vsync8ms, with at most 1s", text)
	}
	return Pipeline{d, latency}, nil
}

func parseRate(text string) (time.Duration, error) {
	rate, err := strconv.ParseFloat(text, 64)
	if err != nil || !(rate >= 1 && rate <= 10_000) {
		return 0, fmt.Errorf("%q must be a rate between 1 and 10000", text)
	}
	return Hz(rate), nil
}
