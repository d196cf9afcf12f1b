package flow

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/loopsim/loopsim/internal/web/locator"
)

// A path is one of a step's alternative selectors. Its parts lead through shadow roots.
type path []string

// UnmarshalJSON also takes a path of one part without its brackets.
func (p *path) UnmarshalJSON(data []byte) error {
	var only string
	if json.Unmarshal(data, &only) == nil {
		*p = path{only}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(p))
}

// inFrame reports whether a step is for another document than the page's. A target is a frame of another process.
func (s *step) inFrame() bool { return len(s.Frame) > 0 || s.Target != "" && s.Target != "main" }

// selector returns the chain that leads through a step's frames to its elements, by one of the locator's engines.
func (s *step) selector(engine string) (string, error) {
	const deepest = 32
	if len(s.Selectors) == 0 {
		return "", errors.New("it has no selectors")
	}
	if len(s.Frame) > deepest || strings.ContainsAny(s.Target, "> \t\r\n") {
		return "", errors.New("its target or its frame is none that a page could have")
	}
	var parts []string
	if s.Target != "" && s.Target != "main" {
		parts = append(parts, "frame="+s.Target)
	}
	for _, place := range s.Frame {
		parts = append(parts, fmt.Sprintf("frame=%d", place))
	}
	parts = append(parts, engine+"="+compact(s.Selectors))
	if len(s.Attributes)+len(s.Properties) > 0 {
		parts = append(parts, "every="+compact(map[string]any{"attributes": s.Attributes, "properties": s.Properties}))
	}
	chain := locator.Join(parts)
	_, err := locator.Parse(chain)
	return chain, err
}

func compact(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}
