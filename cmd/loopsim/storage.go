package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/seed"
)

// storageFlags say what the page finds stored when it starts.
type storageFlags struct {
	file, origin            string
	cookies, local, session []string
}

func (f *storageFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.file, "storage-state", "", "start with the storage in a `file` that Playwright saved")
	flags.StringVar(&f.origin, "storage-origin", "", "the `origin` in that file that the page stands for")
	flags.StringArrayVar(&f.cookies, "cookie", nil, "start with a cookie: `NAME=VALUE` and attributes (repeatable)")
	flags.StringArrayVar(&f.local, "local-storage", nil, "start with `KEY=VALUE` in localStorage (repeatable)")
	flags.StringArrayVar(&f.session, "session-storage", nil, "start with `KEY=VALUE` in sessionStorage (repeatable)")
}

// read returns the storage that the flags describe, or says which is wrong.
func (f *storageFlags) read(outputs *outputFiles) (s loopsim.Storage, err error) {
	s = loopsim.Storage{Origin: f.origin, Cookies: f.cookies}
	s.Local, err = parseItems("--local-storage", f.local)
	if err != nil {
		return s, err
	}
	s.Session, err = parseItems("--session-storage", f.session)
	if err != nil {
		return s, err
	}
	if f.file != "" {
		outputs.protectPaths(f.file)
		s.State, err = readFile(f.file)
		if err != nil {
			return s, fmt.Errorf("--storage-state %s: %w", f.file, cause(err))
		}
	}
	// Each run plants its own. This trial refuses a wrong flag once, before any run starts.
	_, err = seed.Seed(s).Plant(fetch.Origin, web.Epoch)
	if inState, ok := errors.AsType[*seed.StateError](err); ok {
		err = fmt.Errorf("--storage-state %s: %w", f.file, inState.Reason)
	}
	if errors.Is(err, seed.ErrSeveralSites) {
		err = fmt.Errorf("%w; name the page's with --storage-origin", err)
	}
	return s, err
}

// names describes the storage for a report. It leaves out the values, which are secret and differ with each sign-in.
func (f *storageFlags) names() (names []string) {
	if f.file != "" {
		names = append(names, strings.TrimSpace(filepath.Base(f.file)+" "+f.origin))
	}
	for _, entry := range slices.Concat(f.cookies, f.local, f.session) {
		name, _, _ := strings.Cut(entry, "=")
		names = append(names, name)
	}
	return names
}

func parseItems(flag string, entries []string) (map[string]string, error) {
	items := map[string]string{}
	for _, entry := range entries {
		key, text, ok := strings.Cut(entry, "=")
		if !ok {
			return nil, fmt.Errorf("%s %q: it must be KEY=VALUE", flag, entry)
		}
		items[key] = text
	}
	return items, nil
}
