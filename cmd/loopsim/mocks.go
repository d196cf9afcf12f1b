package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

var (
	// The request ends at the last "=", since its query may have others.
	mockSyntax = lazy.Regexp(`(?i)^(?:([a-z]+)\s+)?((?:/|\*|https?://)\S*)\s*=\s*([^=]*)$`)
	mockStatus = lazy.Regexp(`^[1-5]\d\d$`)
)

// parseMock reads "[METHOD] URL=[FILE] [STATUS] [DELAY]".
// A file is looked for in the current folder, and then in the root.
func parseMock(text, root string, outputs *outputFiles) (m fetch.Mock, err error) {
	parts := mockSyntax().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || parts[3] == "" {
		return m, errors.New("it must be like 'GET /api/orders*=orders.json', " +
			"which a status and a delay may follow, as in '... 500 200ms'")
	}
	m = fetch.Mock{Method: parts[1], Pattern: parts[2], Response: network.Response{Status: 200}}
	file := parts[3]
	for file != "" {
		cut := strings.LastIndexAny(file, " ,") + 1
		if delay, err := time.ParseDuration(file[cut:]); err == nil && delay >= 0 {
			m.Response.Delay = delay
		} else if mockStatus().MatchString(file[cut:]) {
			m.Response.Status, _ = strconv.Atoi(file[cut:])
		} else {
			break
		}
		file = strings.TrimRight(file[:cut], " ,")
	}
	if file == "" {
		return m, nil
	}
	m.Response.Type = fetch.TypeOf(file)
	path := file
	m.Response.Body, err = readFile(path)
	if err != nil {
		path = filepath.Join(root, file)
		m.Response.Body, _ = readFile(path)
		if m.Response.Body == nil {
			return m, fmt.Errorf("%s: %w", file, cause(err))
		}
	}
	outputs.protectPaths(path)
	return m, nil
}
