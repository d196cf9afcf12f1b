// Command release builds loopsim for each supported system, and packs it for npm. It publishes nothing.
//
//	go run ./tools/release [-here] FOLDER
//
// Run it at the top of the project. FOLDER gets a package for each system, the package loopsim that picks one of them,
// and a tarball of each. It needs npm.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// A system has its names in Go and in Node. The engine's values are laid out for 64 bits, so there are no others.
type system struct{ goos, goarch, platform, arch string }

var systems = []system{
	{"linux", "amd64", "linux", "x64"}, {"linux", "arm64", "linux", "arm64"},
	{"darwin", "amd64", "darwin", "x64"}, {"darwin", "arm64", "darwin", "arm64"},
	{"windows", "amd64", "win32", "x64"}, {"windows", "arm64", "win32", "arm64"},
}

func (s system) name() string { return s.platform + "-" + s.arch }

type manifest = map[string]any

func main() {
	here := flag.Bool("here", false, "build only for this system")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: release [-here] FOLDER")
	}
	if err := release(flag.Arg(0), *here); err != nil {
		log.Fatal(err)
	}
}

func release(out string, here bool) error {
	var main manifest
	text, err := os.ReadFile("npm/loopsim/package.json")
	if err := errors.Join(err, json.Unmarshal(text, &main)); err != nil {
		return err
	}
	optional := manifest{}
	for _, s := range systems {
		optional["@loopsim/"+s.name()] = main["version"]
		if here && (s.goos != runtime.GOOS || s.goarch != runtime.GOARCH) {
			continue
		}
		if err := s.build(filepath.Join(out, s.name()), main); err != nil {
			return fmt.Errorf("%s: %w", s.name(), err)
		}
	}
	main["optionalDependencies"] = optional
	delete(main, "scripts")
	folder := filepath.Join(out, "loopsim")
	err = errors.Join(
		os.RemoveAll(folder),
		os.CopyFS(folder, os.DirFS("npm/loopsim")),
		copyFile("internal/suite/schema.json", folder, "schema.json"),
	)
	if err != nil {
		return err
	}
	return pack(folder, main)
}

func (s system) build(folder string, main manifest) error {
	binary := filepath.Join(folder, "bin", "loopsim")
	if s.goos == "windows" {
		binary += ".exe"
	}
	flags := fmt.Sprintf("-ldflags=-s -w -X main.release=%s", main["version"])
	build := command("go", "build", "-trimpath", flags, "-o", binary, "./cmd/loopsim")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+s.goos, "GOARCH="+s.goarch)
	if err := errors.Join(build.Run(), writeNotices(folder)); err != nil {
		return err
	}
	return pack(folder, manifest{
		"name":            "@loopsim/" + s.name(),
		"description":     "The program of loopsim for " + s.name(),
		"version":         main["version"],
		"license":         main["license"],
		"os":              []string{s.platform},
		"cpu":             []string{s.arch},
		"preferUnplugged": true,
	})
}

// pack completes a package, and puts its tarball beside its folder.
func pack(folder string, m manifest) error {
	text, err := json.MarshalIndent(m, "", "  ")
	err = errors.Join(err, os.WriteFile(filepath.Join(folder, "package.json"), text, 0o644))
	if err := errors.Join(err, copyFile("LICENSE", folder, "LICENSE")); err != nil {
		return err
	}
	npm := command("npm", "pack", "--silent", "--pack-destination", "..")
	npm.Dir = folder
	return npm.Run()
}

func copyFile(from, folder, name string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name), content, 0o644)
}

func command(name string, args ...string) *exec.Cmd {
	c := exec.Command(name, args...)
	c.Stdout = os.Stdout
	c.Stderr = os.Stderr
	return c
}
