package editing

// Key does what a key that types nothing is bound to in editable content on Linux, and reports whether it is bound.
func (ed *Editor) Key(key string, control, shift bool, fire Dispatcher) bool {
	if ed.Host() == nil {
		return false
	}
	if m, moves := motionOf(key, control); moves {
		m.Extend = shift
		ed.Move(m)
		return true
	}
	if control && !shift && key == "a" {
		ed.SelectAll()
		return true
	}
	inputType := editOf(key, control, shift)
	if inputType != "" {
		ed.Request(Edit{Type: inputType}, fire)
	}
	return inputType != ""
}

func motionOf(key string, control bool) (m Motion, moves bool) {
	var plain, further Granularity
	switch key {
	case "ArrowLeft", "ArrowRight":
		plain, further = Character, Word
		m.Visual = true
	case "ArrowUp", "ArrowDown":
		plain, further = Line, "paragraph"
	case "Home", "End":
		plain, further = LineBoundary, DocumentBoundary
	case "PageUp", "PageDown":
		plain, further = "page", "page"
	default:
		return m, false
	}
	m.By = plain
	if control {
		m.By = further
	}
	m.Forward = key == "ArrowRight" || key == "ArrowDown" || key == "End" || key == "PageDown"
	return m, true
}

func editOf(key string, control, shift bool) (inputType string) {
	if !control {
		return map[string]string{"Backspace": "deleteContentBackward", "Delete": "deleteContentForward"}[key]
	}
	if shift {
		return map[string]string{"z": "historyRedo", "Z": "historyRedo", "Backspace": "deleteSoftLineBackward"}[key]
	}
	return map[string]string{
		"Backspace": "deleteWordBackward", "Delete": "deleteWordForward",
		"b": "formatBold", "i": "formatItalic", "u": "formatUnderline", "z": "historyUndo", "y": "historyRedo",
	}[key]
}
