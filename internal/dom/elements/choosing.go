package elements

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// A chooser is where the user is among the options of a select.
type chooser struct {
	open           bool        // whether the menu of a drop-down box shows
	active, anchor *dom.Node   // the option that keys move from, and where a range of options starts
	reported       []*dom.Node // what was selected before the mouse button went down

	typed   string // the start of the label that is looked for
	typedAt time.Duration
}

var choosers dom.Key[chooser]

// Chromium's measures.
const (
	typeAheadPause = time.Second // after which a letter starts a new search
	closedPage     = 3           // how many options a Page key passes in a drop-down box
	menuPage       = 19          // and in its menu
)

// IsListBox reports whether e is a select that shows several options.
func IsListBox(e *dom.Node) bool { return e.Is("select") && !isDropDown(e) }

// OptionLabel returns what an option shows.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#concept-option-label
func OptionLabel(option *dom.Node) string { return cmp.Or(option.Attr("label"), OptionText(option)) }

// SelectOf returns the select that a node is or is in, or nil.
func SelectOf(n *dom.Node) *dom.Node {
	return nearest(n, func(e *dom.Node) bool { return e.Is("select") })
}

func canChoose(option *dom.Node) bool {
	return !Disabled(option) && !option.HasAttr("hidden") && !PageOf(option.Document()).Frame.Hides(option)
}

// ActiveOption returns the option that keys move from, or nil.
func ActiveOption(e *dom.Node) *dom.Node {
	c := choosers.Of(e)
	if c.active != nil && e.Contains(c.active) && (c.open || e.HasAttr("multiple")) {
		return c.active
	}
	return last(SelectedOptions(e))
}

// optionFor returns the option that a key moves to, or nil. isMove is false for a key that moves to none.
func optionFor(e *dom.Node, key string) (option *dom.Node, isMove bool) {
	options := Options(e)
	from := slices.Index(options, ActiveOption(e))
	page := closedPage
	if size, _ := microsyntax.Integer(e.Attr("size")); IsListBox(e) {
		page = cmp.Or(max(size, 0), 4) - 1
	} else if MenuIsOpen(e) {
		page = menuPage
	}
	sideways := isDropDown(e) && !MenuIsOpen(e)
	way, count := 1, 1
	switch {
	case key == "ArrowDown" || key == "ArrowRight" && sideways:
	case key == "ArrowUp" || key == "ArrowLeft" && sideways:
		way = -1
	case key == "PageDown":
		count = page
	case key == "PageUp":
		way = -1
		count = page
	case key == "Home":
		from = -1
	case key == "End":
		way = -1
		from = len(options)
	default:
		return nil, false
	}
	if from < 0 && way < 0 && IsListBox(e) {
		from = len(options)
	}
	for i := from + way; i >= 0 && i < len(options); i += way {
		count--
		if canChoose(options[i]) {
			option = options[i]
			if count <= 0 {
				break
			}
		}
	}
	return option, true
}

// keyInSelect is what a key does as it goes down in a select whose menu is not open.
func keyInSelect(host Host, e *dom.Node, k keys.Key) bool {
	multiple := e.HasAttr("multiple")
	switch chord := k.Chord(); {
	case isDropDown(e) && (chord == "Alt+ArrowDown" || chord == "Alt+ArrowUp" || chord == "F4"):
		ToggleMenu(host, e)
		return true
	case isDropDown(e) && k.Modifiers != keys.Modifiers{}:
		return false
	case multiple && chord == "Control+a":
		pick(host, e, slices.DeleteFunc(slices.Clone(Options(e)), Disabled))
		return true
	case multiple && chord == "Control+ " && ActiveOption(e) != nil:
		pick(host, e, toggled(e, ActiveOption(e)))
		return true
	}
	option, isMove := optionFor(e, k.Value)
	switch {
	case option == nil:
	case multiple && k.Control:
		choosers.Of(e).active = option
	default:
		pick(host, e, reachOption(e, option, multiple && k.Shift))
	}
	return isMove && (option != nil || isDropDown(e))
}

// reachOption makes an option the active one. It returns that, or all from the anchor to it.
func reachOption(e, option *dom.Node, extend bool) []*dom.Node {
	c := choosers.Of(e)
	options := Options(e)
	if !extend {
		c.anchor = option
	} else if !slices.Contains(options, c.anchor) {
		c.anchor = cmp.Or(ActiveOption(e), option)
	}
	c.active = option
	from := slices.Index(options, c.anchor)
	to := slices.Index(options, option)
	if min(from, to) < 0 {
		return SelectedOptions(e)
	}
	return slices.DeleteFunc(slices.Clone(options[min(from, to):max(from, to)+1]), Disabled)
}

func toggled(e, option *dom.Node) []*dom.Node {
	if Selected(option) {
		return without(SelectedOptions(e), option)
	}
	return append(SelectedOptions(e), option)
}

// SetSelectedOptions selects some options of a select and no others, with no event.
func SetSelectedOptions(e *dom.Node, options []*dom.Node) {
	SetSelectedIndex(e, -1)
	for _, option := range options {
		setSelectedness(option, true)
	}
	e.StateChanged()
}

// https://html.spec.whatwg.org/multipage/form-elements.html#concept-select-pick
func pick(host Host, e *dom.Node, options []*dom.Node) {
	before := SelectedOptions(e)
	SetSelectedOptions(e, options)
	notifyIfChanged(host, e, before)
}

// https://html.spec.whatwg.org/multipage/form-elements.html#send-select-update-notifications
func notifyIfChanged(host Host, e *dom.Node, before []*dom.Node) {
	if !slices.Equal(before, SelectedOptions(e)) {
		controls.Of(e).interacted = true
		fireInput(host, e)
		dom.Fire(host, e, &dom.Event{Type: "change", Bubbles: true})
	}
}

// PressOption selects the option of a list box that the mouse is down on, or with extend all up to it.
func PressOption(option *dom.Node, extend bool) {
	e := SelectOf(option)
	if !extend {
		choosers.Of(e).reported = SelectedOptions(e)
	}
	if !Disabled(option) {
		SetSelectedOptions(e, reachOption(e, option, extend && e.HasAttr("multiple")))
	}
}

// ReleaseOption reports what the mouse has selected in a list box.
func ReleaseOption(host Host, e *dom.Node) { notifyIfChanged(host, e, choosers.Of(e).reported) }

func (c *chooser) isTyping(now time.Duration) bool {
	return c.typed != "" && now-c.typedAt <= typeAheadPause
}

// typeAhead returns the option whose label starts with the latest letters, or nil. One letter, repeated, goes round
// those that start with it.
func typeAhead(host Host, e *dom.Node, letter string) *dom.Node {
	c := choosers.Of(e)
	if !c.isTyping(host.Now()) {
		c.typed = ""
	}
	letter = strings.ToLower(letter)
	c.typed += letter
	c.typedAt = host.Now()
	options := Options(e)
	prefix := c.typed
	from := slices.Index(options, ActiveOption(e))
	if strings.ReplaceAll(prefix, letter, "") == "" {
		prefix = letter
		from++
	}
	from = max(from, 0)
	return dom.Find(slices.Values(slices.Concat(options[from:], options[:from])), func(option *dom.Node) bool {
		return strings.HasPrefix(strings.ToLower(OptionLabel(option)), prefix) && canChoose(option)
	})
}

// typeInSelect is what a character, or the Enter key, does in a select whose menu is not open.
func typeInSelect(host Host, e *dom.Node, k keys.Key) {
	switch opens := k.Value == "Enter" || k.Value == " " && !choosers.Of(e).isTyping(host.Now()); {
	case opens && isDropDown(e):
		ToggleMenu(host, e)
	case k.Value == "Enter":
		submitFrom(host, e)
	default:
		if option := typeAhead(host, e, k.Text); option != nil {
			pick(host, e, reachOption(e, option, false))
		}
	}
}

// MenuIsOpen reports whether e is a drop-down box that shows its menu, which then takes the keys.
func MenuIsOpen(e *dom.Node) bool { return e.Is("select") && choosers.Of(e).open }

// ToggleMenu opens the menu of a drop-down box that has the focus, or closes it and picks the option that is active.
func ToggleMenu(host Host, e *dom.Node) {
	c := choosers.Of(e)
	active := ActiveOption(e)
	wasOpen := c.open
	CloseMenu(e)
	c.open = !wasOpen && PageOf(e.Document()).focused == e
	if wasOpen && active != nil {
		pick(host, e, []*dom.Node{active})
	}
}

// CloseMenu closes the menu of a drop-down box, and picks nothing.
func CloseMenu(e *dom.Node) {
	*choosers.Of(e) = chooser{}
	e.StateChanged()
}

// ChooseFromMenu closes an open menu with one of its options, if that is not nil. BROWSERS: the select is clicked.
func ChooseFromMenu(host Host, e, option *dom.Node) {
	choosers.Of(e).active = option
	ToggleMenu(host, e)
	click := &dom.Event{Type: "click", Bubbles: true, Cancelable: true, Composed: true, Interface: "PointerEvent"}
	dom.Fire(host, e, click)
}

// KeyInMenu is what a key does in the open menu of a drop-down box. The page does not see it go down.
func KeyInMenu(host Host, e *dom.Node, k keys.Key) {
	option, _ := optionFor(e, k.Value)
	switch {
	case k.Value == "Enter" || k.Value == "Tab":
		ChooseFromMenu(host, e, ActiveOption(e))
	case k.Value == "Escape":
		ToggleMenu(host, e)
	case k.Text != "" && !k.IsShortcut():
		option = typeAhead(host, e, k.Text)
	}
	if option != nil {
		choosers.Of(e).active = option
	}
}
