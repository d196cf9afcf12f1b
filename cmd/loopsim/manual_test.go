package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n\\$ loopsim ([^\n]*)\n.*?```")
	quotedBlock  = regexp.MustCompile("(?s)```\\w+ title=(\\S+)\n(.*?)```")
	link         = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	shellWord    = regexp.MustCompile(`'[^']*'|\S+`)
	indentation  = regexp.MustCompile(`(?m)^[ \t]+`)
	notInAnchors = regexp.MustCompile("[`().,]")
)

const expressExample = "examples/node/stock/"

// eachPage visits the Markdown files of the manual, from the root of the project.
func eachPage(t *testing.T, visit func(name, text string)) {
	t.Chdir("../..")
	top, _ := filepath.Glob("*.md")
	docs, _ := filepath.Glob("docs/*.md")
	for _, name := range append(top, docs...) {
		visit(name, read(t, name))
	}
}

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

// transcript runs a command line, and returns what a user would see: standard output, then standard error.
func transcript(t *testing.T, line string) string {
	line, quiet := strings.CutSuffix(line, " > /dev/null")
	args := shellWord.FindAllString(line, -1)
	for i, arg := range args {
		args[i] = strings.Trim(arg, "'")
	}
	var stdout, stderr strings.Builder
	command := exec.CommandContext(t.Context(), "loopsim", args...)
	command.Stderr = &stderr
	if !quiet {
		command.Stdout = &stdout
	}
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
		t.Errorf("loopsim %s: %v", line, err)
	}
	return stdout.String() + stderr.String()
}

func TestTheManualShowsRealOutput(t *testing.T) {
	eachPage(t, func(name, text string) {
		fresh := consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
			line := consoleBlock.FindStringSubmatch(block)[1]
			_, err := os.Stat(expressExample + "node_modules")
			if err != nil && strings.Contains(line, expressExample) {
				t.Logf("skipped, for want of npm install in %s: %s", expressExample, line)
				return block
			}
			return "```console\n$ loopsim " + line + "\n" + transcript(t, line) + "```"
		})
		if os.Getenv("UPDATE") != "" {
			if err := os.WriteFile(name, []byte(fresh), 0o644); err != nil {
				t.Error(err)
			}
		} else if diff := cmp.Diff(text, fresh); diff != "" {
			t.Errorf("%s (-shown +real):\n%s", name, diff)
		}
	})
}

func TestTheManualQuotesRealCode(t *testing.T) {
	eachPage(t, func(name, text string) {
		for _, m := range quotedBlock.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(
				indentation.ReplaceAllString(read(t, m[1]), ""), indentation.ReplaceAllString(m[2], ""),
			) {
				t.Errorf("%s quotes what %s does not have:\n%s", name, m[1], m[2])
			}
		}
	})
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(name, text string) {
		for _, m := range link.FindAllStringSubmatch(text, -1) {
			file := name
			anchor := m[2]
			if m[1] != "" {
				file = filepath.Join(filepath.Dir(name), m[1])
			}
			if _, err := os.Stat(file); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if anchor != "" && !strings.Contains(anchorsOf(read(t, file)), "#-"+anchor+"\n") {
				t.Errorf("%s: %s has no heading %q", name, file, anchor)
			}
		}
	})
}

func anchorsOf(text string) string {
	return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(text), ""), " ", "-")
}
