package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/har"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// findPage completes the options with the address that the page starts at.
func (s *session) findPage() (err error) {
	if !har.IsName(s.name) {
		s.route = cmp.Or(s.route, s.flowRoute())
		s.options.URL = s.locate(s.route)
		return nil
	}
	s.recording, err = loopsim.ReadHAR(s.files, s.name)
	if err != nil {
		return &loadError{s.path(), cause(err)}
	}
	s.files = nil // the folder that the file is in is no part of the site
	archive := (*har.Archive)(s.recording)
	if s.route == "" && s.flow != nil {
		s.route = s.flow.URL
		if _, err := archive.Visit(s.route); err != nil {
			s.route = s.flowRoute() // the flow was recorded on another server
		}
	}
	s.options.URL = s.route
	s.visit, err = archive.Visit(s.route)
	if err != nil {
		return &loadError{s.path(), err}
	}
	if pages := archive.Pages(); len(pages) > 1 && s.route == "" {
		const text = "loopsim: %s has %d pages, and this is the first; for the next, add --url %s"
		s.note(fmt.Sprintf(text, s.path(), len(pages), pages[1]))
	}
	return nil
}

// openAnswers completes the options with the file of --har.
func (s *session) openAnswers() error {
	if s.harFile == "" {
		return nil
	}
	file, err := filepath.EvalSymlinks(s.harFile)
	if err != nil {
		return fmt.Errorf("--har %s: %w", s.harFile, cause(err))
	}
	folder, err := s.outputs.openFolder(filepath.Dir(file))
	if err == nil {
		s.options.HAR, err = loopsim.ReadHAR(folder, filepath.Base(file))
	}
	if err != nil {
		return fmt.Errorf("--har %s: %w", s.harFile, cause(err))
	}
	return nil
}

// harDigest describes the file of --har for a report, or returns "".
func (s *session) harDigest() string {
	if s.options.HAR == nil {
		return ""
	}
	return (*har.Archive)(s.options.HAR).Digest()
}

func (t *target) load(ctx context.Context, options loopsim.Options) (*loopsim.Page, error) {
	if t.recording != nil {
		return t.recording.Load(ctx, options)
	}
	return loopsim.Load(ctx, t.files, t.name, options)
}

// url returns that of FILE, or of its recorded page.
func (t *target) url() string {
	if t.visit != nil {
		return t.visit.Address
	}
	return fetch.Origin + "/" + t.name
}

func (t *target) origin() string { return cmp.Or(fetch.OriginOf(t.url()), fetch.Origin) }

// network returns what a run of the page can reach, for reading its scripts again.
func (s *session) network() *fetch.Network {
	n := &fetch.Network{Root: s.files, Maps: s.options.Maps, Intercept: s.options.Intercept}
	return har.Connect(n, (*har.Archive)(s.options.HAR), s.visit)
}
