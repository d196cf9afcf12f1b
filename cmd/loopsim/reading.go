package main

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/web/fetch"
)

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return fetch.ReadAll(file)
}

func readText(name string) (string, error) {
	bytes, err := readFile(name)
	if err != nil {
		return "", err
	}
	return fetch.Decode(bytes, unicode.UTF8)
}

// cause drops the operation and path from a file's error, for a message that names the file itself.
func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
