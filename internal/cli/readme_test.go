package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// checkInCheckout runs idlint at the root of its own source, and returns what it prints. It must exit 0.
func checkInCheckout(t *testing.T, args ...string) string {
	t.Helper()
	t.Chdir("../..")
	var out strings.Builder
	if err := (&app{stdout: &out, stderr: &out}).execute(append(args, "--no-cache")); err != nil {
		t.Fatalf("idlint %s: %v\n%s", args, err, &out)
	}
	return out.String()
}

var firstExample = regexp.MustCompile("(?s)```sh\ngo run ./cmd/idlint ([^\n]*)\n```\n\n```text\n(.*?)```")

func TestREADMEShowsWhatItsCommandPrints(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	shown := firstExample.FindStringSubmatch(strings.ReplaceAll(string(readme), "\r", ""))
	if shown == nil {
		t.Fatal("the README has no command that is followed by its output")
	}
	if got := checkInCheckout(t, strings.Fields(shown[1])...); !strings.HasPrefix(got, shown[2]) {
		t.Errorf("the command prints\n%s\nbut the README shows\n%s", got, shown[2])
	}
}

func TestExampleServiceHasNoFinding(t *testing.T) {
	if got := checkInCheckout(t, "./examples/orders/..."); !strings.HasPrefix(got, "0 errors, 0 warnings, 0 baselined, 0 ignored") {
		t.Errorf("got\n%s", got)
	}
}
