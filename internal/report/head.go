package report

import (
	"html/template"
	"strings"
)

// PageHead returns what all HTML reports start with: their security policy and their shared style.
func PageHead() template.HTML {
	var head strings.Builder
	_ = template.Must(template.ParseFS(pages, "pages/style.html")).ExecuteTemplate(&head, "head", nil)
	return template.HTML(head.String())
}
