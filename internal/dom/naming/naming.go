// Package naming checks, splits and looks up the names of elements and attributes, as scripts write them.
package naming

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/markup"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/lazy"
)

// Fold returns a name as an element spells it: in lower case, for an HTML element in an HTML document.
func Fold(element *dom.Node, name string) string {
	if element.IsHTML() && !element.Document().XML {
		return infra.Lower(name)
	}
	return name
}

// IndexAttr returns the index in [dom.Node.Attrs] of the first attribute with a qualified name, or -1.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-get-by-name
func IndexAttr(element *dom.Node, qualified string) int {
	qualified = Fold(element, qualified)
	return slices.IndexFunc(element.Attrs(), func(a dom.Attr) bool { return a.String() == qualified })
}

// CheckElement returns an error unless name is a valid element local name.
//
// https://dom.spec.whatwg.org/#valid-element-local-name
func CheckElement(name string) error {
	letter := func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
	if name != "" && letter(rune(name[0])) {
		return checkName(name, "")
	}
	for i, r := range name {
		later := i > 0 && (letter(r) || r == '-' || r == '.' || r >= '0' && r <= '9')
		if r != ':' && r != '_' && r < 0x80 && !later {
			return invalidName(name)
		}
	}
	return checkName(name, "")
}

var xmlName = lazy.Regexp(`^[` + xmlNameStart + `][-.0-9\x{B7}\x{300}-\x{36F}\x{203F}\x{2040}` + xmlNameStart + `]*$`)

const xmlNameStart = `:A-Z_a-z\x{C0}-\x{D6}\x{D8}-\x{F6}\x{F8}-\x{2FF}\x{370}-\x{37D}\x{37F}-\x{1FFF}\x{200C}\x{200D}` +
	`\x{2070}-\x{218F}\x{2C00}-\x{2FEF}\x{3001}-\x{D7FF}\x{F900}-\x{FDCF}\x{FDF0}-\x{FFFD}\x{10000}-\x{EFFFF}`

// CheckXML returns an error unless name is one by XML's rule, as a processing instruction's target must be.
//
// https://www.w3.org/TR/xml/#NT-Name
func CheckXML(name string) error {
	if !xmlName().MatchString(name) {
		return invalidName(name)
	}
	return nil
}

// CheckAttribute returns an error unless name is a valid attribute local name.
//
// https://dom.spec.whatwg.org/#valid-attribute-local-name
func CheckAttribute(name string) error { return checkName(name, "=") }

func checkName(name, alsoForbidden string) error {
	if !markup.IsName(name) || strings.ContainsAny(name, alsoForbidden) {
		return invalidName(name)
	}
	return nil
}

func invalidName(name string) error {
	return dom.Errorf("InvalidCharacterError", "%q is not a valid name", name)
}

// Parse splits a qualified name, checking its local part with check.
//
// https://dom.spec.whatwg.org/#validate-and-extract
func Parse(namespace, qualified string, check func(string) error) (dom.Name, error) {
	name := dom.Name{Namespace: namespace, Local: qualified}
	if prefix, local, ok := strings.Cut(qualified, ":"); ok {
		if err := checkName(prefix, ""); err != nil {
			return name, err
		}
		name.Prefix = prefix
		name.Local = local
	}
	if err := check(name.Local); err != nil {
		return name, err
	}
	declares := qualified == "xmlns" || name.Prefix == "xmlns"
	if name.Prefix != "" && namespace == "" || name.Prefix == "xml" && namespace != infra.XMLNamespace ||
		declares != (namespace == infra.XMLNSNamespace) {
		return name, dom.Errorf("NamespaceError", "%q does not fit the namespace %q", qualified, namespace)
	}
	return name, nil
}
