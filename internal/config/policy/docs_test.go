package policy_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/config/policy"
)

func page(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("../../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// TestDocsLoad loads each policy that the pages show, beside the files that they show with a name.
func TestDocsLoad(t *testing.T) {
	blocks := regexp.MustCompile("(?ms)^```(\\w+) ?(.*?)\n(.*?)^```").FindAllStringSubmatch(page(t, "policy.md")+page(t, "adoption.md")+page(t, "ratchet.md")+page(t, "sql.md"), -1)
	root := layOut(t, "-- go.mod --\nmodule example.com/app\n-- internal/reqid/a.go --\n-- internal/backoffice/a.go --")
	for _, block := range blocks {
		if block[2] != "" {
			write(t, root, block[2], block[3])
		}
	}
	var all []string
	for _, block := range blocks {
		if block[1] == "yaml" {
			write(t, root, ".idlint.yml", block[3])
			all = append(all, declarations(loadAt(t, root)))
		}
	}
	if want := "inv=Invoice:3 stmt=Statement:4! pay=Payment:3 bld=Build:5"; !strings.Contains(strings.Join(all, "\n"), want) {
		t.Errorf("no policy shown has the registry %s", want)
	}
}

func TestSchemaAndDocsDescribeEveryKey(t *testing.T) {
	docs := page(t, "policy.md")
	var visit func(schema any)
	visit = func(schema any) {
		object, _ := schema.(map[string]any)
		properties, _ := object["properties"].(map[string]any)
		for key, property := range properties {
			if property.(map[string]any)["description"] == "" || !regexp.MustCompile("[`.]"+key+"[`.]").MatchString(docs) {
				t.Errorf("the key %s has no description, or docs/policy.md lacks it", key)
			}
			visit(property)
		}
		alternatives, _ := object["anyOf"].([]map[string]any)
		for _, alternative := range alternatives {
			visit(alternative)
		}
		if values, ok := object["additionalProperties"].(map[string]any); ok {
			visit(values)
		}
	}
	visit(policy.Schema())
	for _, name := range policy.PresetNames() {
		if !strings.Contains(docs, "| `"+name+"` |") {
			t.Errorf("docs/policy.md lacks the preset %s", name)
		}
	}
}
