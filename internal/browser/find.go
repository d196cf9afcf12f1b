package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Find returns the path of the browser: the one that is named, that of CHROME_PATH, or one in a usual place.
func Find(named string) (string, error) {
	if named = cmp.Or(named, os.Getenv("CHROME_PATH")); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("there is no Chrome at %s", named)
		}
		return path, nil
	}
	for _, place := range usualPlaces(runtime.GOOS, os.Getenv) {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chrome was found; install it, or give its path with --chrome or CHROME_PATH")
}

func usualPlaces(system string, variable func(string) string) (places []string) {
	within := func(folders []string, names ...string) {
		for _, name := range names {
			for _, folder := range folders {
				if folder != "" {
					places = append(places, filepath.Join(folder, name))
				}
			}
		}
	}
	switch system {
	case "darwin":
		within([]string{"/", variable("HOME")},
			"Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"Applications/Chromium.app/Contents/MacOS/Chromium",
			"Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge")
	case "windows":
		within([]string{variable("ProgramFiles"), variable("ProgramFiles(x86)"), variable("LocalAppData")},
			`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`)
	}
	return append(places, "google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome",
		"/opt/google/chrome/chrome", "/snap/bin/chromium", "microsoft-edge")
}
