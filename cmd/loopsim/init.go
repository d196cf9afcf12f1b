package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/internal/suite"
)

// buildFolders are where the common bundlers put a site.
var buildFolders = []string{"dist", "build", "out", ".output/public", "public", "."}

// packagedSchema is where npm puts the schema.
const packagedSchema = "./node_modules/loopsim/schema.json"

func initCommand() *cobra.Command {
	var schema bool
	cmd := &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Write a first config file for a build folder, and store its baselines",
		Long: `Write loopsim.json, with a journey for the load and one for each of the page's
first few buttons and fields, and store their baselines for "loopsim test".`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, folders []string) error {
			if schema {
				_, err := fmt.Fprint(cmd.OutOrStdout(), suite.Schema)
				return err
			}
			if len(folders) == 0 {
				folders = buildFolders
			}
			return initialize(cmd, folders)
		},
	}
	cmd.Flags().BoolVar(&schema, "schema", false, "print the JSON schema of the config file instead")
	return cmd
}

func initialize(cmd *cobra.Command, folders []string) error {
	if _, err := os.Lstat(defaultConfig); err == nil {
		return errors.New(defaultConfig + " exists already")
	}
	config := suite.Config{Baselines: "baselines"}
	config.Page = findBuild(folders)
	if config.Page == "" {
		return errors.New("found no built page; build the app, and name the folder that has its index.html")
	}
	config.Budgets = []string{"work=+10%"}
	config.Journeys = firstJourneys(cmd.Context(), config.Page)
	if _, err := os.Stat(packagedSchema); err == nil {
		config.Schema = packagedSchema
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := cmp.Or(encoder.Encode(config), os.WriteFile(defaultConfig, text.Bytes(), 0o666)); err != nil {
		return err
	}
	const next = "Wrote %s. Commit it with %s/, and run loopsim test after each build.\n\n"
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), next, defaultConfig, config.Baselines)
	return (&testFlags{config: defaultConfig, update: true}).run(cmd, nil)
}

// findBuild returns the first of some paths that is a page or has one, or "".
func findBuild(paths []string) string {
	for _, path := range paths {
		_, noIndex := os.Stat(filepath.Join(path, "index.html"))
		_, noPackage := os.Stat(filepath.Join(path, "package.json"))
		info, err := os.Stat(path)
		// The index.html beside a package.json is a bundler's source, unless the user has named it.
		if noIndex == nil && (noPackage != nil || len(paths) == 1) || err == nil && !info.IsDir() && len(paths) == 1 {
			return filepath.ToSlash(path)
		}
	}
	return ""
}

// firstJourneys returns the load, and those uses of the page's first controls that it takes with no failure or gap.
func firstJourneys(ctx context.Context, page string) map[string]suite.Journey {
	journeys := map[string]suite.Journey{"load": {}}
	const button = "role=button[disabled=false] >> nth="
	for name, action := range map[string]string{
		"first button":  "click " + button + "0",
		"second button": "click " + button + "1",
		"third button":  "click " + button + "2",
		"typing":        "type role=textbox[disabled=false] >> nth=0 abc",
	} {
		j := suite.Journey{Input: []string{"2s mark", "+0ms " + action}}
		j.Page = page
		j.Budgets = []string{"inp=1h"}
		trial, _ := (&testFlags{config: defaultConfig}).runCase(ctx, suite.Case{Journey: j})
		if trial.Passed {
			journeys[name] = suite.Journey{Input: j.Input, Settings: suite.Settings{Budgets: []string{"inp=200ms"}}}
		}
	}
	return journeys
}
