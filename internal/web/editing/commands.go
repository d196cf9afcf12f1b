package editing

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/infra"
)

// commands has the type of edit that each command of execCommand makes.
var commands = map[string]string{
	"inserttext":      "insertText",
	"insertparagraph": "insertParagraph",
	"insertlinebreak": "insertLineBreak",
	"delete":          "deleteContentBackward",
	"forwarddelete":   "deleteContentForward",
	"bold":            "formatBold",
	"italic":          "formatItalic",
	"underline":       "formatUnderline",
}

// Execute runs a command for a script, and reports whether it was enabled. Some need a user who has just acted.
//
// https://w3c.github.io/editing/docs/execCommand/#execcommand()
func (ed *Editor) Execute(command, value string, userIsActive bool) bool {
	if ed.executing {
		return false
	}
	ed.executing = true
	defer func() { ed.executing = false }()
	fire := func(target *dom.Node, e *dom.Event) bool { return dom.Fire(ed.host, target, e) }
	field := ed.field()
	switch name := infra.Lower(command); {
	case name == "paste", name == "enableobjectresizing", name == "enableinlinetableediting":
		return false // Chromium keeps the first from pages, and lacks the others
	case (name == "copy" || name == "cut") && !userIsActive:
		return false
	case name == "copy":
		ed.Copy(fire)
	case name == "cut":
		return !ed.copy("cut", fire) || ed.executeEdit(Edit{Type: "deleteByCut"}, fire)
	case name == "selectall" && field != nil:
		elements.Select(ed.host, field, elements.TextSelection{End: length(elements.Value(field))})
	case name == "selectall":
		ed.SelectAll()
	case commands[name] != "":
		return ed.executeEdit(Edit{Type: commands[name], Text: value}, fire)
	default:
		ed.gap("execCommand('" + command + "')")
		return false
	}
	return true
}

func (ed *Editor) executeEdit(edit Edit, fire Dispatcher) (enabled bool) {
	field := ed.field()
	if field == nil {
		enabled = ed.Host() != nil
		ed.Perform(edit, fire)
		return enabled
	}
	text, reach := edit.Text, 0
	switch m, deletes := deletions[edit.Type]; {
	case !elements.Editable(field):
		return false
	case deletes && m.Forward:
		text, reach = "", 1
	case deletes:
		text, reach = "", -1
	case edit.Type != "insertText":
		ed.gap("the edit " + edit.Type + " by a script in a text field")
		return false
	}
	if elements.Edit(ed.host, field, text, reach) {
		fire(field, edit.event("input", field))
	}
	return true
}
