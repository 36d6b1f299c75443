package corpus

import (
	"strings"
	"testing"
)

func TestWarningsDoNotFail(t *testing.T) {
	eachHost(t, hosts, func(s *checkout) {
		s.mintInline()
		s.edit(".idlint.yml", "mint: error", "mint: warn")
		s.expect("./...")
		s.edit("ids.md", "| usr | User |\n", "")
		s.expect("./...", unregistered)
		s.warnings = true
		s.expect("./...", strings.Replace(inlineMint, "error", "warning", 1), unregistered)
	})
}

func TestExcusedSiteIsNotCountedAgainstTheBaseline(t *testing.T) {
	eachHost(t, hosts, func(s *checkout) {
		s.mintInline()
		s.edit("billing/billing.go", "{ return", "{\n_ = kit.New(\"inv\") //nolint:idlint\nreturn")
		s.edit(".idlint.yml", "mint: error", "mint: ratchet")
		s.write("billing/.idlint-baseline.tsv", chargeBaseline)
		s.expect("./...")
	})
}

func TestNolintlintAgreesFromRunToRun(t *testing.T) {
	eachHost(t, []host{golangci}, func(s *checkout) {
		s.linters = "idlint,nolintlint"
		s.edit("billing/billing.go", `return "" }`, `return kit.New("inv") } //nolint:idlint`)
		s.expect("./...")
		s.expect("./billing")
		s.edit(".idlint.yml", "mint: error", "mint: warn")
		s.expect("./...")
		s.edit(".idlint.yml", "mint: warn", "mint: off")
		if result := s.run(".", "./..."); !strings.Contains(result.output, "is unused") {
			s.t.Errorf("the comment excuses nothing now, but:\n%s", result.output)
		}
	})
}

func TestPluginSettings(t *testing.T) {
	eachHost(t, []host{golangci}, func(s *checkout) {
		s.mintInline()
		s.config = []string{"        settings:\n", "", `config: ""`, "", "  warnings:", "# warnings:"}
		s.expectIn("billing", ".", inlineMint)

		s.write("lenient.yml", "extends: .idlint.yml\nservices: {billing: {rules: {noinlineuuid/mint: warn}}}\n")
		s.config = []string{`config: ""`, "config: lenient.yml"}
		s.expect("./...")
		s.expectIn("billing", ".")
		s.edit("lenient.yml", "warn", "error")
		s.expectIn("billing", ".", inlineMint)

		s.config = []string{`config: ""`, "config: gone.yml"}
		s.expectFailure("./...", "settings.config", "gone.yml")
		s.config = []string{`config: ""`, "confg: lenient.yml"}
		s.expectFailure("./...", "linters.settings.custom.idlint.settings", "confg")
	})
}

func TestVetRefusesAnUnclearSwitch(t *testing.T) {
	eachHost(t, []host{multichecker, goVet}, func(s *checkout) {
		s.env = []string{"IDLINT_WARNINGS=please"}
		s.expectFailure("./...", "IDLINT_WARNINGS", "1 or 0")
	})
}
