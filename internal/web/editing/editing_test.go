package editing_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/dom/selection"
	"github.com/loopsim/loopsim/internal/web/editing"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

var (
	record = flag.String("record", "testdata/chromium.txt", "what tools/editing/record.mjs printed")
	rounds = flag.Int("rounds", 300, "how many random contents to edit")
)

// A session is an editing host with the caret in it.
type session struct {
	*editing.Editor

	host      *dom.Node
	selection *selection.Selection
	heard     []string
	gaps      []string
}

func open(t *testing.T, attributes, content string) *session {
	t.Helper()
	w := windowtest.New(agent.Options{})
	root := w.Document.CreateElement("html")
	if err := w.Document.AppendChild(root); err != nil {
		t.Fatal(err)
	}
	if err := root.SetInnerHTML(fmt.Sprintf("<body><div %s>%s</div>", attributes, content)); err != nil {
		t.Fatal(err)
	}
	s := &session{host: w.Document.Body().FirstChild(), selection: w.Selection()}
	s.Editor = editing.New(editing.Window{
		Host: w.Host(), Document: w.Document, Selection: s.selection, View: w.View, Clipboard: &editing.Clipboard{},
		Loop: w.Loop, Gap: func(_, text string) { s.gaps = append(s.gaps, text) },
	})
	s.Enter(s.host)
	return s
}

func (s *session) fire(_ *dom.Node, e *dom.Event) bool {
	if e.Interface == "InputEvent" {
		heard := fmt.Sprint(e.Type, ":", e.Fields["inputType"])
		for _, r := range editing.TargetRanges(e) {
			heard += fmt.Sprintf("(%d,%d)", r.Start.Offset, r.End.Offset)
		}
		s.heard = append(s.heard, heard)
	}
	return true
}

func (s *session) press(chord string) {
	edits := map[string]editing.Edit{
		"x":           {Type: "insertText", Text: "x"},
		"y":           {Type: "insertText", Text: "y"},
		"Space":       {Type: "insertText", Text: " "},
		"Enter":       {Type: "insertParagraph"},
		"Shift+Enter": {Type: "insertLineBreak"},
		"Paste":       {Type: "insertFromPaste", Text: "p q"},
		"PasteLines":  {Type: "insertFromPaste", Text: "p\nq"},
	}
	s.heard = nil
	if edit, found := edits[chord]; found {
		s.Request(edit, s.fire)
		return
	}
	key := chord[strings.LastIndex(chord, "+")+1:]
	s.Key(key, strings.Contains(chord, "Control+"), strings.Contains(chord, "Shift+"), s.fire)
}

// show writes a node's children with each text in quotes. The anchor and the focus are [ and ] in text, else { and }.
func (s *session) show(n *dom.Node) string {
	var out strings.Builder
	mark := func(offset int, pair string) {
		for i, p := range []ranges.Point{s.selection.Anchor(), s.selection.Focus()} {
			if p == (ranges.Point{Node: n, Offset: offset}) {
				out.WriteByte(pair[i])
			}
		}
	}
	if n.Type() == dom.TextNode {
		for i, c := range []rune(n.Data() + "'") {
			mark(i, "[]")
			out.WriteRune(c)
		}
		return "'" + strings.NewReplacer("\n", "¶", "\u00a0", "_").Replace(out.String())
	}
	for c := range n.Children() {
		mark(ranges.Before(c).Offset, "{}")
		if c.IsElement() {
			out.WriteString("<" + c.Name().Local)
			for _, a := range c.Attrs() {
				fmt.Fprintf(&out, " %s=%s", a.Local, a.Value)
			}
			out.WriteString(">")
		}
		out.WriteString(s.show(c))
		if c.IsElement() && !c.Is("br") && !c.Is("img") {
			out.WriteString("</>")
		}
	}
	mark(n.ChildCount(), "{}")
	return out.String()
}

// The score on the record, which must not get worse. Run with -v for the keys that differ.
const knownSame, knownDifferent = 814, 2

// Each key should leave Chromium's tree, selection and events. A sequence ends at a gap or a difference.
func TestRandomKeysDoWhatTheyDoInChromium(t *testing.T) {
	text, err := os.ReadFile(*record)
	if err != nil {
		t.Fatal(err)
	}
	var same, gaps, different int
	for _, sequence := range strings.Split("\n"+strings.TrimSuffix(string(text), "\n"), "\n# ")[1:] {
		lines := strings.Split(sequence, "\n")
		host, content, _ := strings.Cut(lines[0], "\t")
		state, space, _ := strings.Cut(host, " ")
		const attributes = `contenteditable=%s style="white-space: %s; width: 150px; font: 16px Arial"`
		s := open(t, fmt.Sprintf(attributes, state, space), content)
		for _, line := range lines[1:] {
			chord, want, _ := strings.Cut(line, "\t")
			before := s.show(s.host)
			s.press(chord)
			if len(s.gaps) > 0 {
				t.Log("gap:", s.gaps[0])
				gaps++
				break
			}
			if got := s.show(s.host) + "\t" + strings.Join(s.heard, " "); got != want {
				t.Logf("%s in %s\nfrom %s\n got %s\nwant %s", chord, host, before, got, want)
				different++
				break
			}
			same++
		}
	}
	t.Logf("%d keys did the same, %d were gaps and %d differed", same, gaps, different)
	if same < knownSame || different > knownDifferent {
		t.Errorf("want at least %d the same, and at most %d different", knownSame, knownDifferent)
	}
}
