package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/know/names"
)

// runFlags are the flags of the commands that load a policy or run the rules.
type runFlags struct {
	config  string
	service string
	tags    []string
	noCache bool
}

// bindConfig adds --config.
func (f *runFlags) bindConfig(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.config, "config", "", "read the policy from `FILE` instead of the nearest .idlint.yml")
	complete(cmd, "config", cobra.FixedCompletions([]string{"yml", "yaml"}, cobra.ShellCompDirectiveFilterFileExt))
}

// bindBuild adds --tags and --no-cache.
func (f *runFlags) bindBuild(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.tags, "tags", nil, "comma-separated `LIST` of build tags, beside the policy's")
	cmd.Flags().BoolVar(&f.noCache, "no-cache", false, "neither read nor write the cache")
}

// buildTags returns those of --tags, which like the go command's may be parted by spaces too.
func (f *runFlags) buildTags() []string { return strings.Fields(strings.Join(f.tags, " ")) }

// bindRun adds --config, --tags and --no-cache.
func (f *runFlags) bindRun(cmd *cobra.Command) {
	f.bindConfig(cmd)
	f.bindBuild(cmd)
}

// bindService adds --service.
func (a *app) bindService(cmd *cobra.Command, f *runFlags) {
	cmd.Flags().StringVar(&f.service, "service", "", "look only at the service `NAME`; . is the code outside all others")
	complete(cmd, "service", a.completeServices(f))
}

// bindBase adds --base, and returns where its value goes.
func bindBase(cmd *cobra.Command, value, usage string) *string {
	ref := cmd.Flags().String("base", value, usage)
	complete(cmd, "base", cobra.NoFileCompletions)
	return ref
}

// A choice is the flag --format, which takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// bindFormat adds --format, whose default is the first of formats, and returns where its value goes.
func bindFormat(cmd *cobra.Command, formats ...string) *string {
	c := &choice{value: formats[0], allowed: formats}
	cmd.Flags().Var(c, "format", "output `FORMAT`: "+strings.Join(formats, ", "))
	complete(cmd, "format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "format" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return unknown("format", value, c.allowed)
	}
	c.value = value
	return nil
}

// maxListed is the most valid names that an error lists.
const maxListed = 12

// unknown is the error for a name that is none of the valid ones.
func unknown(what, name string, valid []string) error {
	if nearest := names.Nearest(name, valid); nearest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	}
	if len(valid) > maxListed {
		valid = append(valid[:maxListed:maxListed], "…")
	}
	return fmt.Errorf("unknown %s %q; use one of %s", what, name, strings.Join(valid, ", "))
}
