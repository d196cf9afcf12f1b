package wpt

import (
	"io/fs"
	"net/url"
	"path"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A pipe is a function that changes a response, with its arguments.
//
// https://web-platform-tests.org/writing-tests/server-pipes.html
type pipe struct{ name, first, second string }

// answer responds as WPT's server would, or returns nil if that is with the plain file.
func (s server) answer(request network.Request) *network.Response {
	address, err := url.Parse(request.URL)
	if err != nil || !strings.HasPrefix(request.URL, fetch.Origin+"/") {
		return nil
	}
	pipes := s.pipesFor(address)
	if pipes == nil {
		return nil
	}
	response := (&fetch.Network{Root: s}).Get(request)
	for _, p := range pipes {
		p.apply(response, address)
	}
	return response
}

// showing returns the server with a test's page filled in. A page is loaded from a file, and not by a request.
func (s server) showing(name, variant string) fs.FS {
	response := s.answer(network.Request{URL: fetch.Origin + "/" + name + variant})
	if response != nil && response.Failure() == nil && response.Next == nil {
		s.made = fstest.MapFS{name: {Data: response.Body}}
	}
	return s
}

var pipeCall = lazy.Regexp(`(\w+)(?:\(((?:\\.|[^\\,)])*)(?:,((?:\\.|[^\\,)])*))?[^)]*\))?`)

// pipesFor returns what a file's name, the headers files beside it and the query ask for.
func (s server) pipesFor(address *url.URL) (pipes []pipe) {
	name := address.Path[1:]
	if strings.Contains(path.Base(name), ".sub.") {
		pipes = append(pipes, pipe{name: "sub"})
	}
	for _, stem := range []string{path.Join(path.Dir(name), "__dir__"), name} {
		file, err := fetch.ReadFile(s.root, stem+".sub.headers")
		text := substitute(textOf(file), address)
		if err != nil {
			file, _ = fetch.ReadFile(s.root, stem+".headers")
			text = textOf(file)
		}
		for line := range strings.Lines(text) {
			if header, value, ok := strings.Cut(line, ":"); ok {
				pipes = append(pipes, pipe{"header", header, value})
			}
		}
	}
	unescape := strings.NewReplacer(`\\`, `\`, `\`, "").Replace
	for _, m := range pipeCall().FindAllStringSubmatch(parameter(address, "pipe"), -1) {
		pipes = append(pipes, pipe{m[1], unescape(m[2]), unescape(m[3])})
	}
	return pipes
}

// parameter reads the query, where a semicolon is no error.
func parameter(address *url.URL, name string) string {
	query, _ := url.ParseQuery(strings.ReplaceAll(address.RawQuery, ";", "%3B"))
	return query.Get(name)
}

func (p pipe) apply(response *network.Response, address *url.URL) {
	switch p.name {
	case "sub":
		response.Body = []byte(substitute(string(response.Body), address))
	case "status":
		response.Status = number(p.first, response.Status)
	case "header":
		setHeader(response, strings.ToLower(strings.TrimSpace(p.first)), strings.TrimSpace(p.second))
	case "slice":
		end := min(number(p.second, len(response.Body)), len(response.Body))
		response.Body = response.Body[min(number(p.first, 0), end):end]
	case "trickle":
		trickle(response, p.first)
	}
}

func number(text string, fallback int) int {
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && n >= 0 {
		return n
	}
	return fallback
}

func setHeader(response *network.Response, name, value string) {
	if response.Header == nil {
		response.Header = network.Header{}
	}
	if name == "content-type" {
		response.Type = value
	} else {
		response.Header[name] = append(response.Header[name], value)
	}
}

// trickle sends the body by commands such as "100:d1:r2": 100 bytes, a wait of a second, and those two over again.
func trickle(response *network.Response, list string) {
	commands := strings.Split(list, ":")
	rest := response.Body
	var chunks []network.Message
	var delay time.Duration
	for i, before := 0, -1; i < len(commands); i++ {
		if seconds, ok := strings.CutPrefix(commands[i], "d"); ok {
			wait, _ := time.ParseDuration(seconds + "s")
			delay += wait
		} else if count, ok := strings.CutPrefix(commands[i], "r"); !ok {
			size := min(number(commands[i], 0), len(rest))
			chunks = append(chunks, network.Message{Delay: delay, Data: rest[:size]})
			rest = rest[size:]
			delay = 0
		} else if len(rest) > 0 && len(rest) != before {
			before = len(rest)
			i = max(i-number(count, 0), 0) - 1
		}
	}
	response.Body = nil
	response.Next = network.Sequence(append(chunks, network.Message{Delay: delay, Data: rest})...)
}

var placeholder = lazy.Regexp(`\{\{(\$\w+:)?([$\w]+)(?:\[([^\]]*)\])?(?:\[([^\]]*)\]|\(\))?\}\}`)

// substitute fills in a template. Nothing answers at the other hosts and ports that it names.
//
// https://web-platform-tests.org/writing-tests/server-pipes.html#sub
func substitute(template string, address *url.URL) string {
	variables := map[string]string{}
	return placeholder().ReplaceAllStringFunc(template, func(whole string) string {
		m := placeholder().FindStringSubmatch(whole)
		value, known := variables[m[2]+":"]
		if !known {
			value, known = valueOf(m[2], m[3], m[4], address)
		}
		if !known {
			return whole
		}
		variables[m[1]] = value
		return value
	})
}

func valueOf(name, first, second string, address *url.URL) (value string, known bool) {
	switch name {
	case "host", "domains":
		return strings.TrimPrefix(first+"."+address.Host, "."), true
	case "hosts":
		return strings.TrimPrefix(second+"."+strings.TrimPrefix(first+"-"+address.Host, "-"), "."), true
	case "ports":
		ports := map[string]int{"http": 80, "https": 443, "ws": 8880, "wss": 8890}
		return strconv.Itoa(ports[first] + number(second, 0)), true
	case "GET":
		return parameter(address, first), true
	case "location":
		value, known = map[string]string{
			"server": fetch.Origin, "scheme": address.Scheme, "host": address.Host, "hostname": address.Host,
			"port": "80", "path": address.Path, "pathname": address.Path, "query": "?" + address.RawQuery,
		}[first]
	}
	return value, known
}
