package adopt

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/corpus"
)

func TestServices(t *testing.T) {
	// A directory that ends in ! is a command, and one that begins with @ a module.
	for tree, want := range map[string]string{
		"@. internal/order cmd/app!":                                       "",
		"@. services/billing services/billing/store services/crm":          "billing=services/billing crm=services/crm",
		"@. internal/services/user internal/services/order cmd/app!":       "",
		"@backend backend/services/a! backend/services/b/cmd/b!":           "a=backend/services/a b=backend/services/b",
		"@. services/user services/order cmd/app!":                         "",
		"@. services/user services/order cmd/user!":                        "order=services/order user=services/user",
		"@. services/api! services/jobs! services/mock-bank!":              "api=services/api jobs=services/jobs",
		"@. internal/cmd/tool! crm/cmd! billing/cmd!":                      "billing=billing crm=crm",
		"@backend backend/api":                                             "",
		"@billing @crm/v2 @tools/lint @crm/v2/examples":                    "billing=billing crm=crm/v2",
		"@. @sdk/go @a/api @b/api":                                         "a/api=a/api b/api=b/api sdk/go=sdk/go",
		"@. cmd/agent! cmd/server! cmd/migrate! agent internal/server/api": "agent=agent server=internal/server",
		"@. billing/cmd! crm/cmd/serve! crm/store":                         "billing=billing crm=crm",
	} {
		l := layout{root: t.TempDir()}
		for entry := range strings.FieldsSeq(tree) {
			dir := strings.Trim(entry, "@!")
			l.packages = append(l.packages, dir)
			if entry[0] == '@' {
				corpus.Write(t, l.root, txtar.File{Name: dir + "/go.mod"})
			}
			if strings.HasSuffix(entry, "!") {
				l.commands = append(l.commands, dir)
			}
		}
		var got []string
		for _, s := range l.services() {
			got = append(got, s.name+"="+s.path)
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v, want %s", tree, got, want)
		}
	}
}

func TestMatchFor(t *testing.T) {
	for name, want := range map[string]string{
		"UUID_PREFIX_CREDIT_NOTE": "UUID_PREFIX_*",
		"prefixUser":              "prefix*",
		"IDPrefixUser":            "IDPrefix*",
		"UserIDPrefix":            "*IDPrefix",
		"USER_ID_PREFIX":          "*_ID_PREFIX",
		"BidPrefix":               "*Prefix",
		"User":                    "*",
		"Prefixed":                "*",
	} {
		if got := matchFor(name); got != want {
			t.Errorf("matchFor(%s) = %s, want %s", name, got, want)
		}
	}
}

func FuzzScalar(f *testing.F) {
	for _, seed := range []string{"internal/ids", "*Prefix", "A_*", "null", "1e3", "", "it's", "a: b", "a,b", "a #b", "\x1b\n", "é", "\ufeffa", "\uffff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		if !utf8.ValidString(value) {
			return // YAML has no way to write it
		}
		var got map[string][]any
		text := "key: " + list([]string{value})
		if err := yaml.Unmarshal([]byte(text), &got); err != nil || !slices.Equal(got["key"], []any{value}) {
			t.Errorf("%s reads as %q, %v", text, got, err)
		}
	})
}
