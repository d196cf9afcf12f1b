package report

import (
	"embed"
	"html/template"
	"io"
	"strings"
)

//go:embed pages
var pages embed.FS

// modules joins the modules of a folder of pages into one script, since a page that is one file cannot import. Each
// must follow those that it needs at once, with an import on one line, and no two may declare the same name.
func modules(folder string, names ...string) template.JS {
	var joined strings.Builder
	for _, name := range names {
		text, _ := pages.ReadFile("pages/" + folder + "/" + name + ".js")
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "import ") {
				joined.WriteString(strings.TrimPrefix(line, "export "))
			}
		}
	}
	return template.JS(joined.String())
}

// writePage fills in pages/NAME.html. The template escapes all that a page has said.
func writePage(w io.Writer, name string, fields map[string]any) error {
	return template.Must(template.ParseFS(pages, "pages/"+name+".html", "pages/style.html")).Execute(w, fields)
}
