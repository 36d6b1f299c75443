package peers

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?s)```(?:go|yaml)\n(.*?)```")
	comment   = regexp.MustCompile(`//.*`)
	// spelling writes names as the docs do.
	spelling = strings.NewReplacer("github.com/idlint/idlint/testdata/peers", "example.com/shop", "UserAlias", "UserID")
)

// TestRecipesAreTested looks for each line of the docs' recipes in the code that this module runs.
func TestRecipesAreTested(t *testing.T) {
	var code strings.Builder
	for _, pattern := range []string{"*.go", "*/*.go", "testdata/*/*.go", "*/*.yaml"} {
		files, err := filepath.Glob(pattern)
		check(t, err)
		for _, file := range files {
			text, err := os.ReadFile(file)
			check(t, err)
			code.WriteString(spelling.Replace(string(text)))
		}
	}
	page, err := os.ReadFile("../../docs/ids.md")
	check(t, err)
	_, recipes, _ := strings.Cut(strings.ReplaceAll(string(page), "\r", ""), "\n## Recipes\n")
	blocks := codeBlock.FindAllStringSubmatch(recipes, -1)
	if len(blocks) < 10 {
		t.Fatalf("only %d blocks of code were found", len(blocks))
	}
	for _, block := range blocks {
		for line := range strings.Lines(comment.ReplaceAllString(block[1], "")) {
			if line = strings.TrimSpace(line); !strings.Contains(code.String(), line) {
				t.Errorf("no test has the line %s", line)
			}
		}
	}
}
