package elements

import (
	"errors"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/sequences"
)

// An Entry is a name with a value, which is a string or a file.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-entry
type Entry struct {
	Name  string
	Value string // of a file, its name
	// File is nil for a string. It is [NoFile], or whatever the host has given.
	File any
}

// NoFile is the empty file that an input submits when the user has picked none.
type NoFile struct{}

// A Submission is a form on its way, with the button that has sent it, if any.
type Submission struct {
	Form, Submitter *dom.Node
	Entries         []Entry
}

// Attr returns the action, enctype, method or target: the submitter's, or else the form's.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#attributes-for-form-submission
func (s Submission) Attr(name string) string {
	if s.Submitter != nil && s.Submitter.HasAttr("form"+name) {
		return s.Submitter.Attr("form" + name)
	}
	return s.Form.Attr(name)
}

// Pairs returns the entries as text.
func (s Submission) Pairs() [][2]string {
	return sequences.Map(s.Entries, func(e Entry) [2]string { return [2]string{e.Name, e.Value} })
}

// CheckSubmitter returns an error unless a submitter is nil, or one of a form's submit buttons.
func CheckSubmitter(form, submitter *dom.Node) error {
	switch {
	case submitter == nil:
	case !isSubmitButton(submitter):
		return errors.New("the submitter is not a submit button")
	case Form(submitter) != form:
		return dom.Errorf("NotFoundError", "the submitter belongs to another form")
	}
	return nil
}

// Submit submits a form as a button does. submitter may be nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit
func Submit(host Host, form, submitter *dom.Node) {
	state := controls.Of(form)
	if !form.IsConnected() || state.busy || state.listing {
		return
	}
	state.busy = true
	for c := range listed(form).All() {
		controls.Of(c).interacted = true
	}
	unchecked := form.HasAttr("novalidate") || submitter != nil && submitter.HasAttr("formnovalidate")
	submitted := (unchecked || CheckValidity(host, form, true)) && dom.Fire(host, form, &dom.Event{
		Type:       "submit",
		Bubbles:    true,
		Cancelable: true,
		Interface:  "SubmitEvent",
		Fields:     map[string]any{"submitter": submitter},
	})
	state.busy = false
	if submitted {
		Send(host, form, submitter)
	}
}

// Send is the part of a form's submission that follows its submit event. submitter may be nil.
func Send(host Host, form, submitter *dom.Node) {
	if !form.IsConnected() {
		return
	}
	entries, err := Entries(host, form, submitter)
	s := Submission{form, submitter, entries}
	switch submit := PageOf(form.Document()).Submit; {
	case err != nil || !form.IsConnected():
	case infra.Lower(s.Attr("method")) == "dialog":
		if dialog := closest(form, "dialog"); dialog != nil {
			CloseDialog(host, dialog, s.result())
		}
	case submit != nil:
		submit(s)
	}
}

// result returns what a dialog's form gives that dialog, or nil.
func (s Submission) result() *string {
	switch {
	case s.Submitter == nil:
		return new("") // BROWSERS: the standard leaves the return value as it is
	case isInput(s.Submitter, "image"):
		return new(coordinate(s.Submitter, "X") + "," + coordinate(s.Submitter, "Y"))
	case s.Submitter.HasAttr("value"):
		return new(s.Submitter.Attr("value"))
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/input.html#concept-input-type-image-coordinate
func coordinate(image *dom.Node, axis string) string {
	if at := controls.Of(image).clickedAt; at != nil {
		return at(axis)
	}
	return "0"
}

func defaultButton(form *dom.Node) *dom.Node { return dom.Find(listed(form).All(), isSubmitButton) }

// SubmitImplicitly does what Enter does in a field of a form.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
func SubmitImplicitly(host Host, form *dom.Node) {
	if button := defaultButton(form); button != nil {
		Click(host, button, true)
		return
	}
	fields := slices.DeleteFunc(slices.Clone(listed(form).Nodes()), func(c *dom.Node) bool {
		return !isInput(c, textTypes...) && !isInput(c, dateTypes...)
	})
	if len(fields) <= 1 {
		Submit(host, form, nil)
	}
}

// Entries returns the names and values that a form would submit. submitter may be nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
func Entries(host Host, form, submitter *dom.Node) (entries []Entry, err error) {
	state := controls.Of(form)
	if state.listing {
		return nil, dom.Errorf("InvalidStateError", "the form's entries are being listed")
	}
	for c := range listed(form).All() {
		if isSubmittable(c) && !Disabled(c) && closest(c, "datalist") == nil && (!isButton(c) || c == submitter) {
			entries = append(entries, entriesOf(c)...)
		}
	}
	state.listing = true
	defer func() { state.listing = false }()
	return host.FireFormData(form, entries), nil
}

func entriesOf(c *dom.Node) (entries []Entry) {
	name := c.Attr("name")
	switch internals := internalsOf(c); {
	case internals != nil && internals.named:
		return internals.entries
	case isInput(c, "image"):
		if name != "" {
			name += "."
		}
		return []Entry{{Name: name + "x", Value: coordinate(c, "X")}, {Name: name + "y", Value: coordinate(c, "Y")}}
	case name == "" || isCheckable(c) && !Checked(c):
	case internals != nil:
		for _, entry := range internals.entries {
			entry.Name = name
			entries = append(entries, entry)
		}
	case isCustomControl(c):
	case c.Is("select"):
		for _, option := range SelectedOptions(c) {
			if !Disabled(option) {
				entries = append(entries, Entry{Name: name, Value: Value(option)})
			}
		}
	case isInput(c, "file"):
		return []Entry{{Name: name, File: NoFile{}}}
	case isInput(c, "hidden") && infra.Lower(name) == "_charset_":
		return []Entry{{Name: name, Value: "UTF-8"}}
	default:
		entries = []Entry{{Name: name, Value: Value(c)}}
		if c.Attr("dirname") != "" {
			entries = append(entries, Entry{Name: c.Attr("dirname"), Value: direction(c)})
		}
	}
	return entries
}
