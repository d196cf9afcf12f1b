package fetch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
)

// MaxFileSize is the size of the largest file that is served.
const MaxFileSize = 64 << 20

// fromFolders answers from the root, or from the map that has the longest prefix of the URL.
func (n *Network) fromFolders(request network.Request) network.Response {
	prefix := ""
	files := fs.FS(nil)
	if strings.HasPrefix(request.URL, Origin+"/") {
		prefix = Origin + "/"
		files = n.Root
	}
	for candidate, mapped := range n.Maps {
		if strings.HasPrefix(request.URL, candidate) && len(candidate) > len(prefix) {
			prefix = candidate
			files = mapped
		}
	}
	switch {
	case files == nil:
		return network.Response{Err: errors.New("it is outside the page's root, and no map stands in for it")}
	case request.Method != "GET" && request.Method != "HEAD":
		return network.Response{Status: 405}
	}
	name, _, _ := strings.Cut(request.URL[len(prefix):], "?")
	return fromFile(files, name)
}

func fromFile(files fs.FS, escaped string) network.Response {
	name, found := FindFile(files, escaped)
	if !found {
		return network.Response{Status: 404, Type: "text/plain"}
	}
	body, err := ReadFile(files, name)
	if errors.Is(err, errTooLarge) {
		return network.Response{Err: err}
	}
	if err != nil {
		return network.Response{Status: 404, Type: "text/plain"}
	}
	return network.Response{Status: 200, Type: TypeOf(name), Body: body}
}

// FindFile returns the name of the file that a static host serves for the path of a URL: "/orders" also finds
// orders.html and orders/index.html.
func FindFile(files fs.FS, escaped string) (name string, found bool) {
	name = path.Clean("/" + PercentDecode(escaped))[1:]
	index := path.Join(name, "index.html")
	candidates := []string{name, name + ".html", index}
	if name == "" {
		candidates = []string{index}
	} else if strings.HasSuffix(escaped, "/") {
		candidates = []string{index, name + ".html"}
	}
	for _, candidate := range candidates {
		if info, err := fs.Stat(files, candidate); err == nil && !info.IsDir() {
			return candidate, true
		}
	}
	return "", false
}

// URLOf returns the URL of a file of the root.
func URLOf(name string) string { return Origin + (&url.URL{Path: "/" + name}).EscapedPath() }

// FindPage returns the address of a route, which is relative to a file, and the file to load there. That is the file
// itself, except that an index.html is only the fallback for the pages of its folder.
func FindPage(files fs.FS, name, route string) (address, page string, err error) {
	address, err = Resolve(URLOf(name), route)
	if err != nil || !strings.HasPrefix(address, Origin+"/") {
		return "", "", fmt.Errorf("the URL %q is not a path on %s", route, Origin)
	}
	folder, isIndex := strings.CutSuffix("/"+name, "/index.html")
	page, found := FindFile(files, WithoutQuery(address)[len(Origin):])
	if isIndex && found && strings.HasPrefix("/"+page, folder+"/") && TypeOf(page) == "text/html" {
		return address, page, nil
	}
	return address, name, nil
}

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

// ReadFile reads a regular file of at most [MaxFileSize].
func ReadFile(files fs.FS, name string) ([]byte, error) {
	// Opening a pipe or a device could block for ever.
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readAll(file, min(info.Size(), MaxFileSize))
}

// ReadAll reads at most [MaxFileSize] bytes.
func ReadAll(r io.Reader) ([]byte, error) { return readAll(r, 0) }

func readAll(r io.Reader, expected int64) ([]byte, error) {
	body := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	_, err := body.ReadFrom(io.LimitReader(r, MaxFileSize+1))
	if body.Len() > MaxFileSize {
		return nil, errTooLarge
	}
	return body.Bytes(), err
}

// Package mime would add the host's own tables, which differ between machines.
var types = map[string]string{
	".html": "text/html", ".htm": "text/html", ".js": "text/javascript", ".mjs": "text/javascript",
	".cjs":  "text/javascript",
	".json": "application/json", ".map": "application/json", ".css": "text/css", ".txt": "text/plain",
	".csv": "text/csv",
	".xml": "application/xml", ".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg",
	".jpeg": "image/jpeg",
	".gif":  "image/gif", ".webp": "image/webp", ".wasm": "application/wasm",
	".avif": "image/avif", ".bmp": "image/bmp", ".ico": "image/x-icon",
}

// TypeOf returns the MIME type that a file is served with.
func TypeOf(name string) string {
	return cmp.Or(types[strings.ToLower(path.Ext(name))], "application/octet-stream")
}
