package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// caching are the hosts that keep results from run to run.
var caching = []host{goVet, golangci}

func TestRegistryEditIsSeen(t *testing.T) {
	eachHost(t, caching, func(s *checkout) {
		s.expect("./...")
		s.edit("ids.md", "| usr | User |\n", "")
		s.expect("./...", unregistered)
	})
}

func TestBaselineEditIsSeen(t *testing.T) {
	eachHost(t, caching, func(s *checkout) {
		s.mintInline()
		s.edit(".idlint.yml", "mint: error", "mint: ratchet")
		s.expect("./...", inlineMint)
		s.write("billing/.idlint-baseline.tsv", chargeBaseline)
		s.expect("./...")
		s.edit("billing/.idlint-baseline.tsv", "Charge", "Refund")
		s.expect("./...", inlineMint)
	})
}

const chargeBaseline = "# idlint-baseline v1\n.\tCharge\tnoinlineuuid/mint\texample.com/app/kit.New\t1\n"

// Only users is checked, so what ids.Make does with its argument comes from a cached fact.
func TestFactsFollowThePolicy(t *testing.T) {
	eachHost(t, caching, func(s *checkout) {
		s.edit("ids.md", "| usr | User |\n", "")
		s.edit(".idlint.yml", ", prefix-arg: 0", "")
		s.expect("./users")
		s.edit(".idlint.yml", "scheme: nanoid", "scheme: nanoid, prefix-arg: 0")
		s.expect("./users", unregistered)
	})
}

func TestNestedPolicyIsSeen(t *testing.T) {
	eachHost(t, hosts, func(s *checkout) {
		s.mintInline()
		s.expect("./...", inlineMint)
		s.write("billing/.idlint.yml", "preset: recommended\n")
		s.expect("./...")
		s.write("billing/.idlint.yml", "minters: [{func: example.com/app/kit.New, scheme: nanoid}]\n")
		s.expect("./...", inlineMint)
		s.expectIn("users", "../billing", inlineMint)
		s.edit("billing/.idlint.yml", "minters:", "rules: {noinlineuuid: warn}\nminters:")
		s.expectIn("users", "../billing")
	})
}

func TestPolicyOfAnotherModuleIsSeen(t *testing.T) {
	test := func(s *checkout, pattern string) {
		s.write("other/go.mod", "module example.com/other\ngo 1.26.0\n")
		s.write("other/other.go", "package other\n\n//idlint:ignore\nconst Unused = 1\n")
		s.write("other/.idlint.yml", "rules: {idlint/ignore: warn}\n")
		s.expectIn("users", pattern)
		s.edit("other/.idlint.yml", "warn", "error")
		s.expectIn("users", pattern, "other/other.go:3 error idlint/ignore")
	}
	t.Run("workspace", func(t *testing.T) {
		eachHost(t, caching, func(s *checkout) {
			s.write("go.work", "go 1.26.0\nuse .\nuse ./other\n")
			test(s, "../other")
		})
	})
	t.Run("replaced", func(t *testing.T) {
		eachHost(t, []host{goVet}, func(s *checkout) { // golangci-lint takes no import path
			s.edit("go.mod", "go 1.26.0", "go 1.26.0\nrequire example.com/other v0.0.0\nreplace example.com/other => ./other")
			test(s, "example.com/other")
		})
	})
}

func TestWrongPolicyFailsEveryTime(t *testing.T) {
	eachHost(t, hosts, func(s *checkout) {
		s.expect("./...")
		s.edit(".idlint.yml", "prefixes:", "prefixs:")
		s.expectFailure("./...", ".idlint.yml:3", "prefixes")
		s.edit(".idlint.yml", "prefixs:", "prefixes:")

		s.write("billing/.idlint.yml", "preset: typeid\nrules: {noinlineuuid: loud}\n")
		s.expectFailure("./...", "billing/.idlint.yml:2", "loud")
		s.expectFailure("./shop", "loud")
		s.expect("./users")
		if err := os.Remove(filepath.Join(s.root, "billing", ".idlint.yml")); err != nil {
			s.t.Fatal(err)
		}

		s.edit(".idlint.yml", "kit.New", "kit.Neww")
		s.expectFailure("./...", ".idlint.yml:2", "Neww")
	})
}

func TestPrefixDeclaredTwiceFails(t *testing.T) {
	eachHost(t, hosts, func(s *checkout) {
		s.expect("./...")
		s.edit("ids.md", "| inv | Invoice |", "| inv | Invoice |\n| usr | Usage |")
		s.expect("./...", "users/users.go:5 error prefixregistry/collision")
	})
}

// Go 1.26 keeps one cache entry for a package, whether it was vetted for itself or as a dependency.
func TestVetKeepsFindingsOfDependencies(t *testing.T) {
	eachHost(t, []host{goVet}, func(s *checkout) {
		s.mintInline()
		s.write("billing/billing_test.go", "package billing\n")
		s.expect("./shop")
		s.expect("./...", inlineMint)
		if err := os.Remove(filepath.Join(s.root, "billing", "billing_test.go")); err != nil {
			s.t.Fatal(err)
		}
		s.expect("./billing", inlineMint)
	})
}

// A tested package is also vetted without its tests, for its importers. Its findings must not keep those from the cache.
func TestVetRunsNothingWhenNothingChanged(t *testing.T) {
	eachHost(t, []host{goVet}, func(s *checkout) {
		s.mintInline()
		s.write("billing/billing_test.go", "package billing\n")
		s.expect("./...", inlineMint)
		if log := s.run(".", "-x", "./...").output; strings.Contains(log, "vet.cfg") || !strings.Contains(log, "WORK=") {
			s.t.Errorf("the go command ran its tool again:\n%s", log)
		}
	})
}

// Under another tag the package has no test, and is then vetted for itself.
func TestVetKeepsFindingsOfAPackageWithATaggedTest(t *testing.T) {
	eachHost(t, []host{goVet}, func(s *checkout) {
		s.mintInline()
		s.write("billing/billing_test.go", "//go:build slow\n\npackage billing\n")
		s.check(".", "-tags=slow", "./...")
		s.expect("./...", inlineMint)
	})
}

// A package with findings of its own lies between the one that changes and the one that must notice.
func TestFactsPassThroughAFailingPackage(t *testing.T) {
	eachHost(t, caching, func(s *checkout) {
		// The edit must change nothing that the compiler tells importers: no inlined body, no escaping parameter.
		s.edit("ids/ids.go", "func Make", "var last *string\n\n//go:noinline\nfunc Make", "return kit.New(kind)", `last = &kind; return kit.New("usr")`)
		s.write("users/users.go", "package users\n\nimport \"example.com/app/ids\"\n\n//idlint:ignore\nfunc Create(kind string) string { return ids.Make(kind) }\n")
		s.edit("shop/shop.go", "Create()", `Create("zzz")`)
		s.expect("./shop")
		s.edit("ids/ids.go", `kit.New("usr")`, "kit.New(kind )")
		s.expect("./shop", "shop/shop.go:8 error prefixregistry/unregistered")
	})
}

func TestFactsSurviveAnotherLinter(t *testing.T) {
	eachHost(t, []host{golangci}, func(s *checkout) {
		s.edit("ids.md", "| usr | User |\n", "")
		s.expect("./...", unregistered)
		s.linters = "idlint,govet"
		s.expect("./users", unregistered)
	})
}
