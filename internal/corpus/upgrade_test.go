package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

func TestAnotherBuildIsNotGivenCachedResults(t *testing.T) {
	s := goVet.open(t, fleet)
	original, other := idlintProgram.path(t), filepath.Join(s.scratch, "other.exe")
	content, err := os.ReadFile(original)
	if err == nil {
		err = os.WriteFile(other, append(content, 0), 0o777)
	}
	if err != nil {
		t.Fatal(err)
	}
	version := func(program string) string { return s.execute(".", program, "-V=full").output }
	if first := version(original); first != version(original) || first == version(other) || !strings.Contains(version(other), "buildID=") {
		t.Errorf("one build says %q and another %q", first, version(other))
	}
}

// Within a major version a new rule arrives at warn or off, so that an upgrade fails no build. These lists never grow.
func TestUpgradeAddsNoErrors(t *testing.T) {
	const everywhere = `noinlineuuid/mint prefixregistry/unregistered prefixregistry/collision prefixregistry/format
		prefixregistry/mismatch opaqueid/parse opaqueid/order opaqueid/suffix publicid/slug idscheme/forbidden
		idscheme/entity idscheme/secret idscheme/truncated idcolumn/type idcolumn/prefix idlint/ignore `
	for preset, more := range map[string]string{
		"recommended": "publicid/route",
		"typeid":      "opaqueid/unchecked opaqueid/stored",
		"matrix":      "",
		"ulid":        "noinlineuuid/inject idcolumn/default",
		"public-keys": "noinlineuuid/adhoc publicid/route publicid/link publicid/template publicid/reslug idscheme/external idcolumn/unique",
	} {
		pol, err := policy.Load(source.Disk{}, Lay(t, []txtar.File{{Name: ".idlint.yml", Data: []byte("preset: " + preset)}}), "")
		if err != nil {
			t.Fatal(err)
		}
		for name, level := range pol.ServiceAt(".").Levels {
			if level > policy.Warn && !slices.Contains(strings.Fields(everywhere+more), name) {
				t.Errorf("%s now fails builds under the preset %s", name, preset)
			}
		}
	}
}
