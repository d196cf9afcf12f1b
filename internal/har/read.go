package har

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/jsonfile"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// The limits of a file that is read.
const (
	MaxSize    = 256 << 20 // in bytes, with its attachments; of a zip file, both packed and unpacked
	MaxEntries = 100_000
	maxValues  = 10_000_000 // of JSON, each of which may take far more memory than its text
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB; record less", MaxSize>>20)

// IsName reports whether a file's name is that of a HAR file, or of a zip file that may hold one.
func IsName(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".har" || extension == ".zip"
}

// Read reads a HAR file with the attachments beside it, or a zip file of those.
func Read(files fs.FS, name string) (*Archive, error) {
	r := reader{left: MaxSize}
	data, err := r.file(files, name)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("PK")) {
		return readZip(data)
	}
	return r.archive(data, func(attached string) ([]byte, error) {
		return r.file(files, path.Join(path.Dir(name), attached))
	})
}

// A reader reads files while they stay within a size.
type reader struct{ left int64 }

func (r *reader) file(files fs.FS, name string) ([]byte, error) {
	// Opening a pipe or a device could block for ever.
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return r.read(info.Size(), func() (io.ReadCloser, error) { return files.Open(name) })
}

func (r *reader) read(size int64, open func() (io.ReadCloser, error)) ([]byte, error) {
	if size < 0 || size > r.left {
		return nil, errTooLarge
	}
	r.left -= size
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	// Reading on to the end is what makes a zip file check its sum.
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, size+1))
	return data.Bytes(), err
}

func readZip(data []byte) (*Archive, error) {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("it is a damaged zip file: %w", err)
	}
	members := map[string]*zip.File{}
	var logs []string
	var total uint64
	for _, member := range packed.File {
		members[member.Name] = member
		total += min(member.UncompressedSize64, MaxSize+1)
		if strings.EqualFold(path.Ext(member.Name), ".har") && !strings.HasPrefix(member.Name, "__MACOSX/") {
			logs = append(logs, member.Name)
		}
	}
	if total > MaxSize {
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB; record less", MaxSize>>20)
	}
	if len(logs) != 1 {
		return nil, fmt.Errorf("a zip file must hold one .har file, and this has %d", len(logs))
	}
	r := reader{left: MaxSize}
	unpack := func(name string) ([]byte, error) {
		member := members[name]
		if member == nil {
			return nil, fs.ErrNotExist
		}
		return r.read(int64(member.UncompressedSize64), member.Open)
	}
	data, err = unpack(logs[0])
	if err != nil {
		return nil, fmt.Errorf("it is a damaged zip file: %w", err)
	}
	return r.archive(data, func(name string) ([]byte, error) { return unpack(path.Join(path.Dir(logs[0]), name)) })
}

func (r *reader) archive(data []byte, attachment func(name string) ([]byte, error)) (*Archive, error) {
	entries, err := parse(data)
	if err != nil {
		return nil, err
	}
	attached := map[string][]byte{} // nil for one that is missing, which matters only if the page asks for it
	for _, e := range entries {
		for _, name := range []string{e.Response.Content.File, e.Request.postData().File} {
			if _, known := attached[name]; known || name == "" {
				continue
			}
			attached[name], err = attachment(name)
			if errors.Is(err, errTooLarge) {
				return nil, fmt.Errorf("with its attachments %w", err)
			}
			if err != nil {
				attached[name] = nil
			}
		}
	}
	return newArchive(entries, attached)
}

func parse(data []byte) ([]*Entry, error) {
	if !bytes.HasPrefix(data, []byte("{")) || !utf8.Valid(data) { // the others need no copy
		text, err := fetch.Decode(data, unicode.UTF8)
		if err != nil {
			return nil, fmt.Errorf("it is not a HAR file: %w", err)
		}
		data = []byte(text)
	}
	if err := checkCounts(data); err != nil {
		return nil, err
	}
	var file struct {
		Log struct {
			Entries []struct {
				Entry
				Date string `json:"startedDateTime"`
			} `json:"entries"`
		} `json:"log"`
	}
	if err := jsonfile.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("it is not a HAR file: %w", jsonfile.Explain(data, err))
	}
	if file.Log.Entries == nil {
		return nil, errors.New("it is not a HAR file: it has no log.entries")
	}
	entries := make([]*Entry, len(file.Log.Entries))
	for i := range entries {
		saved := &file.Log.Entries[i]
		var ok bool
		saved.Started, ok = parseDate(saved.Date)
		if !ok {
			return nil, fmt.Errorf("entry %d starts at %.40q, which is no date and time of ISO 8601", i+1, saved.Date)
		}
		entries[i] = &saved.Entry
	}
	return entries, nil
}

// parseDate reads more of ISO 8601 than [time.Time.UnmarshalJSON] does. A file with no dates is taken in its order.
func parseDate(text string) (time.Time, bool) {
	for _, zone := range []string{"Z07:00", "Z0700", "Z07", ""} {
		if date, err := time.Parse("2006-01-02T15:04:05"+zone, strings.Replace(text, " ", "T", 1)); err == nil {
			return date, true
		}
	}
	return time.Time{}, text == ""
}

// checkCounts bounds what decoding would allocate, by the commas between values.
func checkCounts(data []byte) error {
	const depthOfEntries = 3
	var depth, values, entries int
	for i := range jsonfile.Syntax(data) {
		switch data[i] {
		case '{', '[':
			depth++
			if depth == depthOfEntries {
				entries = 1
			}
		case '}', ']':
			depth--
		case ',':
			values++
			if depth == depthOfEntries {
				entries++
			}
		}
		if entries > MaxEntries {
			return fmt.Errorf("it has more than the limit of %d entries; record less", MaxEntries)
		}
	}
	if values > maxValues {
		return fmt.Errorf("it has more than the limit of %d values; record less", maxValues)
	}
	return nil
}
