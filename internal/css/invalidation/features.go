package invalidation

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/selectors"
)

// AppendFeatures appends an element's type, id, classes and attributes. Other nodes have none.
func AppendFeatures(features []selectors.Feature, e *dom.Node) []selectors.Feature {
	if !e.IsElement() {
		return features
	}
	features = append(features, selectors.Type.Of(e.Name().Local))
	for _, a := range e.Attrs() {
		name := selectors.Attribute.Of(a.Local)
		features = append(features, name)
		if valued := name.Equal(a.Value); valued != 0 {
			features = append(features, valued)
		}
		switch a.Local {
		case "id":
			features = append(features, selectors.ID.Of(a.Value))
		case "class":
			for class := range strings.FieldsFuncSeq(a.Value, infra.IsSpace) {
				features = append(features, selectors.Class.Of(class))
			}
		}
	}
	return features
}

// IsOnlyForSelectors reports whether an attribute means nothing to the browser's own styles and states.
func IsOnlyForSelectors(name string) bool {
	return name == "class" || strings.HasPrefix(name, "data-") || strings.HasPrefix(name, "aria-")
}
