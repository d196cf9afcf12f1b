package style

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/parser"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Sheet is a style sheet. After changing one, call [Engine.SheetsChanged].
//
// https://drafts.csswg.org/cssom/#css-style-sheet
type Sheet struct {
	Owner    *dom.Node // nil for one that a script made
	URL      string
	Disabled bool
	// An alternate sheet applies only if it is in the preferred set, or a script has enabled its link.
	Alternate, Enabled bool

	serial    int64 // 0 until it is asked for
	isCounted bool  // whether its parsing has been
	quirks    bool  // it was imported into a document in quirks mode

	text  string
	line  int       // 0 for a sheet that a script made, which imports nothing
	rules []*block  // nil until the text is parsed
	list  *RuleList // nil until a script asks for it
	// media is what a script has set, which holds while the owner's attribute stays as it was then.
	media *struct{ list, attribute string }
}

var (
	sheets  dom.Key[*Sheet]
	adopted dom.Key[[]*Sheet]
	// lastOwned is kept by a document, so that a loop over its sheets searches once.
	lastOwned dom.Key[ownedSheets]
)

type ownedSheets struct {
	root    *dom.Node
	version uint64
	all     []*Sheet
}

// NewSheet returns a sheet that has no owner.
func NewSheet(url, text string) *Sheet { return &Sheet{URL: url, text: text} }

// SheetOf returns the sheet of a style element, or of a link element that has loaded one. It may return nil.
func SheetOf(e *dom.Node) *Sheet {
	if !ownsSheet(e) {
		return nil
	}
	sheet := sheets.Of(e)
	if !isStyleElement(e) {
		return *sheet
	}
	if text := chardata.OfChildren(e); *sheet == nil || (*sheet).text != text {
		*sheet = &Sheet{Owner: e, URL: e.Document().URL, text: text, line: 1}
		if origin := parser.OriginOf(e); origin != nil {
			(*sheet).line = origin.Content().Line
		}
	}
	return *sheet
}

// Link gives a link element the sheet that it has loaded, and returns it.
func Link(e *dom.Node, url, text string) *Sheet {
	DropSheet(e)
	*sheets.Of(e) = &Sheet{Owner: e, URL: url, text: text, line: 1}
	return *sheets.Of(e)
}

// DropSheet takes away the sheet of an element, and reports whether it had one. A style element then gets a new one.
func DropSheet(e *dom.Node) bool {
	had := *sheets.Of(e) != nil
	*sheets.Of(e) = nil
	*lastOwned.Of(e.Document().Node) = ownedSheets{}
	return had
}

// Adopted returns the list of sheets that a document or shadow root has adopted, to read or set.
func Adopted(root *dom.Node) *[]*Sheet { return adopted.Of(root) }

// OwnedSheets returns the sheets of the elements in a document or shadow root, in order. The slice must not be
// modified.
//
// https://drafts.csswg.org/cssom/#documentorshadowroot-document-or-shadow-root-css-style-sheets
func OwnedSheets(root *dom.Node) (all []*Sheet) {
	version := root.Document().Version()
	last := lastOwned.Of(root.Document().Node)
	if last.root == root && last.version == version {
		return last.all
	}
	for e := range root.Descendants() {
		if sheet := SheetOf(e); sheet != nil && e.IsConnected() {
			all = append(all, sheet)
		}
	}
	*last = ownedSheets{root, version, all}
	return all
}

// SheetsOf returns the enabled sheets of a document or shadow root, in order.
func SheetsOf(root *dom.Node) []*Sheet {
	all := slices.Concat(OwnedSheets(root), *Adopted(root))
	// https://drafts.csswg.org/cssom/#preferred-css-style-sheet-set-name
	var preferred string
	if i := slices.IndexFunc(all, func(s *Sheet) bool { return s.Title() != "" && !s.Alternate }); i >= 0 {
		preferred = all[i].Title()
	}
	return slices.DeleteFunc(all, func(s *Sheet) bool {
		if s.Title() == "" {
			return s.Disabled || s.Alternate && !s.Enabled
		}
		return s.Disabled || s.Title() != preferred && !s.Enabled
	})
}

// Title returns the name of the set that the sheet is in, or "".
func (s *Sheet) Title() string {
	if s.Owner == nil || s.Owner.Root().Shadow() != nil {
		return ""
	}
	return s.Owner.Attr("title")
}

// Media returns the sheet's media query list.
func (s *Sheet) Media() string {
	if s.media != nil && s.media.attribute == s.mediaAttribute() {
		return s.media.list
	}
	return s.mediaAttribute()
}

// SetMedia sets the sheet's media query list, which leaves its owner's attribute as it is.
func (s *Sheet) SetMedia(list string) {
	s.media = &struct{ list, attribute string }{list, s.mediaAttribute()}
}

func (s *Sheet) mediaAttribute() string {
	if s.Owner == nil {
		return ""
	}
	return s.Owner.Attr("media")
}

func ownsSheet(n *dom.Node) bool {
	return isStyleElement(n) || n.Is("link") && slices.Contains(infra.Fields(infra.Lower(n.Attr("rel"))), "stylesheet")
}

// isStyleElement reports whether n is a style element of HTML or SVG that holds CSS.
//
// https://html.spec.whatwg.org/multipage/semantics.html#update-a-style-block
func isStyleElement(n *dom.Node) bool {
	if !n.IsElement() || n.Name().Local != "style" || !n.IsHTML() && n.Name().Namespace != infra.SVGNamespace {
		return false
	}
	language := infra.Lower(n.Attr("type"))
	return language == "" || language == "text/css"
}

// ChangesSheets reports whether a change adds, removes or edits a style sheet.
func ChangesSheets(c *dom.Change) bool {
	n := c.Target
	switch c.Kind {
	case dom.Inserted:
		return n.IsConnected() && dom.Find(n.ShadowIncluding(), ownsSheet) != nil
	case dom.Removed:
		return c.Parent.IsConnected() && dom.Find(n.ShadowIncluding(), ownsSheet) != nil
	case dom.ChildList, dom.Attributes:
		return n.IsConnected() && (n.Name().Local == "style" || n.Is("link"))
	case dom.CharacterData:
		return n.IsConnected() && ownsSheet(n.Parent())
	default:
		return false
	}
}

func (s *Sheet) serialNumber() int64 {
	if s.serial == 0 {
		s.serial = serials.Add(1)
	}
	return s.serial
}

// IsConstructed reports whether a script made the sheet.
func (s *Sheet) IsConstructed() bool { return s.line == 0 }

func (s *Sheet) blocks() []*block {
	if s.rules == nil {
		s.rules = append([]*block{}, readSheet(s.text, s.line)...)
		if s.inQuirks() {
			applyQuirks(s.rules)
		}
		// https://drafts.csswg.org/cssom/#dom-cssstylesheet-replacesync
		if s.IsConstructed() {
			s.rules = slices.DeleteFunc(s.rules, func(b *block) bool {
				keyword, _ := splitAtRule(b.prelude)
				return keyword == "import"
			})
		}
	}
	return s.rules
}
