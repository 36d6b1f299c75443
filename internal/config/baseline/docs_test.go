package baseline

import (
	"os"
	"regexp"
	"testing"
)

func TestDocsShowWhatIsWritten(t *testing.T) {
	page, err := os.ReadFile("../../../docs/ratchet.md")
	if err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile("(?s)```tsv .*?\n(.*?)```").FindSubmatch(page)[1]
	rows, err := parser{dir: "."}.parse(splitLines(string(shown)))
	if written := Format(rows, "."); err != nil || string(written) != string(shown) {
		t.Errorf("the page's baseline is written as\n%s%v", written, err)
	}
}
