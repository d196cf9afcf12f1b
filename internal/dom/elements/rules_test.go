package elements_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

// show returns the host and the document of a window that has some markup.
func show(t *testing.T, markup string) (elements.Host, *dom.Document) {
	t.Helper()
	w := windowtest.New(agent.Options{})
	root := w.Document.CreateElement("html")
	if err := w.Document.ReplaceChildren(nil); err != nil {
		t.Fatal(err)
	}
	if w.Document.AppendChild(root) != nil || root.SetHTMLUnsafe(markup) != nil {
		t.Fatal("the markup does not fit")
	}
	return w.Host(), w.Document
}

func TestValidity(t *testing.T) {
	for markup, want := range map[string]elements.Validity{
		"<input required>":                                  elements.ValueMissing,
		"<input required readonly>":                         0,
		"<input type=email multiple value='a@b, c'>":        elements.TypeMismatch,
		"<input type=number min=0 step=0.1 value=0.3>":      0,
		"<input type=number min=2 step=2 value=1>":          elements.RangeUnderflow | elements.StepMismatch,
		"<input type=time min=22:00 max=02:00 value=01:00>": 0,
		"<select required><option value=''>x</select>":      elements.ValueMissing,
	} {
		host, d := show(t, markup)
		if got := elements.ValidityOf(host, d.Body().FirstChild()); got != want {
			t.Errorf("%s fails %b, want %b", markup, got, want)
		}
	}
}

func TestTabOrderGoesThroughScopes(t *testing.T) {
	_, d := show(t, `<input id=b><div><template shadowrootmode=open><slot></slot><input id=c tabindex=1></template>`+
		`<input id=d></div><input disabled><p inert><input></p><input id=a tabindex=2>`)
	stops := elements.TabOrder(d, nil, elements.Sight{
		Shows:   func(*dom.Node) bool { return true },
		Scrolls: func(*dom.Node) bool { return false },
	})
	if got := strings.Join(sequences.Map(stops, func(e *dom.Node) string { return e.Attr("id") }), ""); got != "abcd" {
		t.Errorf("the order is %s", got)
	}
}

func TestAModalDialogBorrowsTheFocus(t *testing.T) {
	host, d := show(t, "<input id=outside><dialog id=box><input id=inside></dialog>")
	outside := d.ElementByID("outside")
	elements.Focus(host, outside)
	if err := elements.ShowDialog(host, d.ElementByID("box"), true, nil); err != nil {
		t.Fatal(err)
	}
	elements.Focus(host, outside)
	if elements.Focused(d) != d.ElementByID("inside") {
		t.Error("the focus is not in the dialog")
	}
	elements.RequestClose(d)
	if elements.Focused(d) != outside {
		t.Error("the focus has not come back")
	}
}

func TestANameLastsAsLongAsOneOfItsElements(t *testing.T) {
	_, d := show(t, "<form name=x></form><img name=x>")
	var present []bool
	elements.WatchNames(d, func(_ string, now bool) { present = append(present, now) })
	present = nil
	d.Body().FirstChild().Remove()
	d.Body().FirstChild().RemoveAttr("name")
	d.Body().FirstChild().SetAttr("name", "x")
	if !slices.Equal(present, []bool{false, true}) {
		t.Errorf("got %v", present)
	}
}

func TestASelectionHasTheTextThatIsShown(t *testing.T) {
	w := windowtest.New(agent.Options{})
	root := w.Document.CreateElement("html")
	if w.Document.ReplaceChildren(nil) != nil || w.Document.AppendChild(root) != nil {
		t.Fatal("the root does not fit")
	}
	_ = root.SetInnerHTML("one two <i hidden>no</i><div>three</div>")
	body := w.Document.Body()
	_ = w.Selection().Span(ranges.Point{Node: body.FirstChild(), Offset: 3}, ranges.After(body.LastChild()))
	if got := w.Selection().Text(w.View.SelectedText); got != " two \nthree" {
		t.Errorf("got %q", got)
	}
}
