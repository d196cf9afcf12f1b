package chrome

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// limits bound what is read.
type limits struct {
	trace  int // bytes, also of what a gzip unpacks to
	value  int // bytes of one event, or of one string beside the events
	events int // that bear on a loop, in all threads; and as many samples
}

var errNoTrace = errors.New(`it is not a Chrome trace, which is a JSON list of events or an object with "traceEvents"`)

// Read reads a trace as DevTools, Puppeteer, Lighthouse or a [Writer] saves it, gzipped or not, and picks the page's
// main thread. It reads a stream, and refuses one of over 1 GiB.
func Read(file io.Reader) (*Recording, error) {
	return read(file, limits{trace: 1 << 30, value: 128 << 20, events: 4_000_000})
}

func read(file io.Reader, most limits) (*Recording, error) {
	buffered := bufio.NewReader(file)
	file = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(file)
		if err != nil {
			return nil, explain(err)
		}
		file = unpacked
	}
	source := &meteredReader{from: transform.NewReader(file, unicode.BOMOverride(transform.Nop)), most: most}
	r := &reader{source: source, decoder: json.NewDecoder(source), collection: newCollection()}
	if err := r.readFile(); err != nil {
		return nil, explain(err)
	}
	return r.recording()
}

func explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("it is empty or cut short")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("it is not a Chrome trace, since it is not JSON: %w", err)
	}
	return err
}

// A meteredReader bounds a file, and the part of it that a decoder holds at once.
type meteredReader struct {
	from        io.Reader
	most        limits
	total, mark int
}

func (m *meteredReader) Read(p []byte) (int, error) {
	switch {
	case m.total > m.most.trace:
		return 0, fmt.Errorf("it is over %d GiB; record a shorter trace", m.most.trace>>30)
	case m.total-m.mark > m.most.value:
		return 0, fmt.Errorf("it has a single value of over %d MiB", m.most.value>>20)
	}
	n, err := m.from.Read(p)
	m.total += n
	return n, err
}

type reader struct {
	source  *meteredReader
	decoder *json.Decoder
	*collection
}

func (r *reader) token() (json.Token, error) {
	r.source.mark = r.source.total
	return r.decoder.Token()
}

func (r *reader) readFile() error {
	first, err := r.token()
	switch {
	case err != nil:
		return err
	case first == json.Delim('['):
		return r.readEvents()
	case first != json.Delim('{'):
		return errNoTrace
	}
	for r.decoder.More() {
		key, err := r.token()
		if err != nil {
			return err
		}
		if key == "traceEvents" {
			if open, err := r.token(); open != json.Delim('[') {
				return cmp.Or(err, errNoTrace)
			}
			return r.readEvents()
		}
		if err := r.skipValue(); err != nil {
			return err
		}
	}
	_, err = r.token()
	return cmp.Or(err, errNoTrace)
}

func (r *reader) skipValue() error {
	const deepest = 1000
	for depth := 0; depth < deepest; {
		token, err := r.token()
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		if err != nil || depth == 0 {
			return err
		}
	}
	return errNoTrace
}

func (r *reader) readEvents() error {
	var args json.RawMessage
	for r.decoder.More() {
		r.source.mark = r.source.total
		e := rawEvent{Args: args[:0]}
		if err := r.readEvent(&e); err != nil {
			return err
		}
		r.add(&e)
		args = e.Args
		if most := r.source.most.events; r.count > most || r.samples > most {
			return fmt.Errorf("it has over %d million events or samples; record a shorter trace", most/1e6)
		}
	}
	_, err := r.token()
	return err
}

// readEvent minds the types of fields only in an event that bears on the loop, where a zero would be a wrong time.
func (r *reader) readEvent(e *rawEvent) error {
	err := r.decoder.Decode(e)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case e.isKept():
		return fmt.Errorf("the %q of a %s event cannot be a JSON %s", strings.ToLower(wrong.Field), e.Name, wrong.Value)
	}
	return nil
}
