package main

import (
	"fmt"
	"path/filepath"

	"github.com/loopsim/loopsim/internal/web/mock"
)

// parseMocks reads the rules of --mock, and their files.
func (s *session) parseMocks() (mocks mock.Mocks, err error) {
	for _, rule := range s.mocks {
		m, err := mock.Parse(rule, s.readAnswer)
		if err != nil {
			return nil, fmt.Errorf("--mock %q: %w", rule, err)
		}
		m.Origin = s.origin()
		mocks = append(mocks, m)
	}
	return mocks, nil
}

// readAnswer looks for a mock's file in the current folder, and then in the root.
func (s *session) readAnswer(name string) ([]byte, error) {
	content, err := readFile(name)
	if err != nil {
		name = filepath.Join(s.Root, name)
		content, _ = readFile(name)
		if content == nil {
			return nil, cause(err)
		}
	}
	s.outputs.protectPaths(name)
	return content, nil
}
