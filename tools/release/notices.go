package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// writeNotices puts the licences of the libraries, the fonts and the data that the program holds beside it.
func writeNotices(folder string) error {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"
	list, err := exec.Command("go", "list", "-deps", "-f", format, "./cmd/loopsim").Output()
	if err != nil {
		return err
	}
	modules := slices.Compact(slices.Sorted(strings.Lines(string(list))))
	var notices strings.Builder
	for _, module := range append(modules, "Unicode CLDR\tinternal/js/intl/cldr") {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), "\t")
		files, _ := filepath.Glob(filepath.Join(dir, "[LC][IO][CP][EY]*"))
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			fmt.Fprintf(&notices, "== %s\n\n%s\n", name, text)
		}
	}
	return os.WriteFile(filepath.Join(folder, "NOTICES"), []byte(notices.String()), 0o644)
}
