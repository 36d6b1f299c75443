package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	guideBlock = regexp.MustCompile("(?ms)^```(console|go) ?(\\S*)\n(.*?)^```")
	idleLine   = regexp.MustCompile(`(?m)^Idle until .*\n`)
	commitID   = regexp.MustCompile(`\b[0-9a-f]{10}\b`)
)

func TestGuideShowsWhatItsCommandsPrint(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(filepath.Join(follow(t, "guide"), "fleet.html")); err != nil {
		t.Errorf("the guide did not get to the fleet's page: %v", err)
	}
}

func TestAdoptionShowsWhatItsCommandsPrint(t *testing.T) {
	t.Parallel()
	policy, err := os.ReadFile(filepath.Join(follow(t, "adoption"), ".idlint.yml"))
	if err != nil || strings.Contains(string(policy), ": ratchet") {
		t.Errorf("the service did not get to error: %v\n%s", err, policy)
	}
}

// follow goes through docs/NAME.md in a copy of testdata/NAME, which it returns: it writes each block of Go to the
// file that the block names, and runs each command. With IDLINT_UPDATE=1 it puts their output into the page.
func follow(t *testing.T, name string) string {
	page := "../../docs/" + name + ".md"
	content, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/"+name)); err != nil {
		t.Fatal(err)
	}
	goCommand(t, dir, "mod", "download")
	env, update := append(os.Environ(), scriptEnv(t)...), os.Getenv("IDLINT_UPDATE") != ""
	actual := guideBlock.ReplaceAllStringFunc(strings.ReplaceAll(string(content), "\r", ""), func(block string) string {
		parts := guideBlock.FindStringSubmatch(block)
		if parts[1] == "go" {
			if err := os.WriteFile(filepath.Join(dir, parts[2]), []byte(parts[3]), 0o666); err != nil {
				t.Fatal(err)
			}
			return block
		}
		got := replay(t, dir, env, parts[3])
		if !update && commitID.ReplaceAllString(got, "") != commitID.ReplaceAllString(parts[3], "") {
			t.Errorf("the commands print\n%s\nbut the page shows\n%s\nIDLINT_UPDATE=1 rewrites it", got, parts[3])
		}
		return "```console\n" + got + "```"
	})
	if update {
		if err := os.WriteFile(page, []byte(actual), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// replay runs the commands of a transcript, which must succeed, and returns it with what they print.
func replay(t *testing.T, dir string, env []string, transcript string) string {
	t.Helper()
	var got strings.Builder
	for line := range strings.Lines(transcript) {
		command, ok := strings.CutPrefix(line, "$ ")
		if !ok {
			continue
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
		cmd.Dir, cmd.Env = dir, env
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s%v\n%s", line, err, out)
		}
		got.WriteString(line + idleLine.ReplaceAllString(string(out), ""))
	}
	return got.String()
}
