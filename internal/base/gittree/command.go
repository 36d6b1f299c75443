package gittree

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// locators are the variables by which git tells a hook of its repository. They hold only in the hook's own
// directory: under GIT_DIR alone, git takes any other for the top of the working tree.
var locators = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	if source.Nearest(dir, ".git") != "" { // or else they are all that leads to the repository
		cmd.Env = slices.DeleteFunc(cmd.Env, func(setting string) bool {
			name, _, _ := strings.Cut(setting, "=")
			return slices.Contains(locators, name)
		})
	}
	return cmd
}

// git returns what a command prints, without its last line end.
func git(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := command(dir, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// records splits what a command prints under -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
