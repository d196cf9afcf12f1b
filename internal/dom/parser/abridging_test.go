package parser_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/parser"
)

var seeds = flag.Uint64("seeds", 100, "how many random pages to write into")

// load builds a page. Each script writes what writes returns for it.
func load(t testing.TB, p *parser.Parser, writes func(script *dom.Node) []string) {
	var run func(script *dom.Node)
	run = func(script *dom.Node) {
		for _, text := range writes(script) {
			p.Write(text)
			for {
				inner, resume, err := p.NextWritten()
				if err != nil {
					t.Fatal(err)
				}
				if inner == nil {
					break
				}
				run(inner)
				resume()
			}
		}
	}
	for {
		script, err := p.Next()
		if err != nil {
			t.Fatal(err)
		}
		if script == nil {
			return
		}
		run(script)
	}
}

// A soup is random markup, of which one piece in so many is out of order.
type soup struct {
	*rand.Rand
	tidiness int
}

func (s soup) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s soup) piece(depth int) string {
	if s.IntN(s.tidiness) == 0 {
		name := s.pick("a", "b", "b", "p", "div", "li", "table", "tr", "td", "form", "select", "svg", "template", "pre",
			"body", "head", "object", "button", "caption", "h1", "math", "option", "frameset", "html", "br", "nobr")
		return s.pick("<"+name+">", "<"+name+">", "</"+name+">", "<"+name+" id=x>", s.pick("<", "<!--", "-->", "&am"))
	}
	if depth == 0 || s.IntN(3) == 0 {
		return s.pick("x", " ", "\n", "<br>", "<input>", "<!--c-->", "<p>y", "<li>z", "<script>s</script>")
	}
	inside := s.pieces(depth - 1)
	if s.IntN(6) == 0 {
		return s.pick("<table>", "", "") + "<tr><td>" + inside + "</td></tr>" + s.pick("</table>", "", "")
	}
	name := s.pick("div", "div", "p", "span", "b", "i", "a", "ul")
	return "<" + name + ">" + inside + "</" + name + ">"
}

func (s soup) pieces(depth int) (text string) {
	for range s.IntN(4) {
		text += s.piece(depth)
	}
	return text
}

// story returns each change that a random page makes to its document, and where each script is.
func story(t *testing.T, seed uint64, plain bool) (lines []string) {
	s := soup{rand.New(rand.NewPCG(seed, 0)), 3 << (seed % 5)}
	source := s.pick("", "<!doctype html><body>", "<body>", "<body><table>")
	for range 5 {
		source += s.pieces(2) + "<script>s</script>"
	}
	source += s.pieces(2)
	lines = []string{source}
	d := dom.NewDocument(nil)
	numbers := map[*dom.Node]int{}
	d.Watch(func(c *dom.Change) {
		if n := c.Target; c.Kind == dom.Inserted || c.Kind == dom.CharacterData {
			numbers[n] = len(lines)
			lines = append(lines, fmt.Sprintf("%s %v %q in %d before %d of form %d", n.NodeName(), n.Attrs(), n.Data(),
				numbers[n.Parent()], numbers[n.NextSibling()], numbers[parser.FormOf(n)]))
		}
	})
	p, err := parser.New(d, source)
	if err != nil {
		t.Fatal(err)
	}
	if plain {
		p.MakePlain()
	}
	left := 25
	load(t, p, func(script *dom.Node) (texts []string) {
		for range min(s.IntN(6), left) {
			texts = append(texts, s.piece(2))
			left--
		}
		if origin := parser.OriginOf(script); origin != nil {
			lines = append(lines, fmt.Sprintf("a script at %v writes %q", origin.Content(), texts))
		}
		return texts
	})
	return lines
}

func TestAnAbridgedSourceBuildsWhatTheWholeDoes(t *testing.T) {
	all := []uint64{283, 5926, 6980, 7088} // these move content out of tables
	for seed := range *seeds {
		all = append(all, seed)
	}
	for _, seed := range all {
		want := story(t, seed, true)
		expect(t, want, story(t, seed, false))
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, strings.Join(want, "\n"))
		}
	}
}

// writers return pages of a size, and how often each script writes what.
var writers = map[string]func(size int) (source, text string, times int){
	"paragraphs": func(size int) (string, string, int) { return "<body><script></script>", "<p>a <b>b</b></p>", size },
	"lines":      func(size int) (string, string, int) { return "<body><script></script>", "<a>a</a><br>", size },
	"items":      func(size int) (string, string, int) { return "<ul><script></script></ul>", "<li>a", size },
	"rows": func(size int) (string, string, int) {
		return "<table><script></script></table>", "<tr><td>a</td></tr>", size
	},
	"tables": func(size int) (string, string, int) {
		return "<body><script></script>", "<table><tr><td>a</table>", size
	},
	"scripts": func(size int) (string, string, int) {
		return "<body>" + strings.Repeat("<div><p>x</p><script></script></div>", size), "<i>a</i>", 1
	},
}

func parsedFor(t testing.TB, name string, size int) int {
	source, text, times := writers[name](size)
	p, _ := parser.New(dom.NewDocument(nil), source)
	load(t, p, func(*dom.Node) []string { return strings.SplitAfterN(strings.Repeat(text, times), text, times) })
	return p.Parsed()
}

func TestWritesTakeLinearWork(t *testing.T) {
	for name := range writers {
		if small, large := parsedFor(t, name, 100), parsedFor(t, name, 1000); large > 11*small {
			t.Errorf("%s: parsed %d bytes, and %d for a tenth of the page", name, large, small)
		}
	}
}

func TestAWriteLeavesEditedTextAlone(t *testing.T) {
	d := dom.NewDocument(nil)
	p, _ := parser.New(d, "<body><script></script>")
	_, _ = p.Next()
	for _, text := range []string{"<p>a</p>", "<hr>"} {
		p.Write(text)
		_, _, _ = p.NextWritten()
		if last := d.Body().LastChild(); last.Is("p") {
			last.FirstChild().SetTextContent("edited")
		}
	}
	expect(t, "edited", d.Body().TextContent())
}

func BenchmarkWrites(b *testing.B) {
	for _, name := range []string{"paragraphs", "rows", "scripts"} {
		for _, size := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				for b.Loop() {
					parsedFor(b, name, size)
				}
			})
		}
	}
}
