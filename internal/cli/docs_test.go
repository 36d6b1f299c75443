package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*).*?\n(.*?)^```")
	typedLine   = regexp.MustCompile(`(?m)(?:^\s*(?:[-$] )?(?:run: )?|&& )(?:go tool )?idlint( .*)?$`)
	codeSpan    = regexp.MustCompile("`(?:(?:go tool )?idlint( [^`\n]*)|((?:baseline|ratchet) [^`\n]*))`")
	typedWord   = regexp.MustCompile(`(?:\$\{\{.*?\}\}|"[^"]*"|'[^']*'|\S)+`)
	placeholder = regexp.MustCompile(`^[A-Z]+$|\$|…`)
)

// TestDocsShowRealCommands parses each command line of the manual against the command tree.
func TestDocsShowRealCommands(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	top, _ := filepath.Glob("../../*.md")
	shown := 0
	for _, page := range append(pages, top...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		check := func(matches [][]string, whole bool) {
			for _, match := range matches {
				shown++
				if err := parseShown(strings.Join(match[1:], ""), whole); err != nil {
					t.Errorf("%s shows %s: %v", filepath.Base(page), strings.TrimSpace(match[0]), err)
				}
			}
		}
		for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
			if slices.Contains([]string{"sh", "console", "yaml"}, block[1]) {
				check(typedLine.FindAllStringSubmatch(block[2], -1), true)
			}
		}
		check(codeSpan.FindAllStringSubmatch(string(text), -1), false)
	}
	if shown < 50 {
		t.Errorf("only %d command lines were found", shown)
	}
	for _, wrong := range []string{"chekc", "baseline drop", "init --presets ulid", "--format xml", "ratchet promote", "explain publicid/rout"} {
		if parseShown(wrong, true) == nil {
			t.Errorf("idlint %s is accepted", wrong)
		}
	}
}

// parseShown checks the arguments of a command line. One that is not whole only mentions a command, and may lack some.
func parseShown(line string, whole bool) error {
	root := (&app{stdout: io.Discard, stderr: io.Discard}).rootCommand()
	cmd, args, err := root.Find(shownWords(line))
	if err != nil || cmd.DisableFlagParsing {
		return err
	}
	cmd.InitDefaultHelpFlag()
	if err := cmd.ParseFlags(args); err != nil && (whole || !strings.Contains(err.Error(), "needs an argument")) {
		return err
	}
	args = cmd.Flags().Args()
	for i, arg := range args {
		switch {
		case placeholder.MatchString(arg), cmd.Name() == "explain" && (arg == "FILE:LINE" || placeSyntax().MatchString(arg)):
		case cmd.Name() == "explain", cmd.Name() == "promote" && i == 1:
			err = checkRuleName(arg)
		case cmd.HasSubCommands() && arg != "patterns" && !strings.ContainsAny(arg, "./"):
			err = fmt.Errorf("%s has no command %s", cmd.Name(), arg)
		}
		if err != nil {
			return err
		}
	}
	if whole {
		return cmd.ValidateArgs(args)
	}
	return nil
}

// shownWords splits a line up to its first operator, without the brackets of a synopsis and with the first of any alternatives.
func shownWords(line string) []string {
	var words []string
	for _, word := range typedWord.FindAllString(strings.NewReplacer("]...", "", "[", "", "]", "").Replace(line), -1) {
		if strings.ContainsAny(word[:1], `#|>&;\`) || strings.HasPrefix(word, "2>") {
			break
		}
		word, _, _ = strings.Cut(strings.ReplaceAll(word, `\|`, "|"), "|")
		words = append(words, strings.Trim(word, `"'`))
	}
	return words
}
