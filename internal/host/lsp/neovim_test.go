package lsp_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/idlint/idlint/internal/corpus"
)

// TestNeovim runs the real command under a real editor, which has the configuration that the manual gives.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("it needs Neovim on the PATH")
	}
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(corpus.Checkout, "docs", "editors.md"))
	must(t, err)
	home := t.TempDir()
	config := filepath.Join(home, "init.lua")
	must(t, os.WriteFile(config, regexp.MustCompile("(?s)```lua\r?\n(.*?)```").FindSubmatch(page)[1], 0o666))
	script, err := filepath.Abs(filepath.Join("testdata", "neovim.lua"))
	must(t, err)

	cmd := exec.CommandContext(t.Context(), "nvim", "--headless", "--noplugin", "-i", "NONE", "-u", config, "-l", script)
	cmd.Dir = lay(t, shop)
	cmd.Env = append(cmd.Environ(), "IDLINT_CACHE="+home, "XDG_STATE_HOME="+home)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
