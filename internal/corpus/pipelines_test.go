package corpus

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// testPipeline runs a CI recipe on four pull requests, each merged with a target branch that has moved on and loosened a rule.
// Run returns the output of each job that failed, by its name.
func testPipeline(t *testing.T, run func(*desk) map[string]string, onFinding, onLoosening []string) {
	t.Parallel()
	d := newDesk(t)
	d.must("app", "cp ../idlint/.golangci.example.yml .golangci.yml && echo 'run: {allow-parallel-runners: true}' >>.golangci.yml && "+d.installPlugin())
	d.must("app", "echo 'public-ids: [shareID]' >>.idlint.yml && git commit -qam 'Loosen on main' && git update-ref refs/remotes/origin/main HEAD")
	expect := func(change string, want []string) map[string]string {
		t.Helper()
		d.must("app", "git commit -q --allow-empty -am change")
		failed := run(d)
		if !slices.Equal(slices.Sorted(maps.Keys(failed)), want) {
			t.Errorf("after %s, want %q to fail; got %v", change, want, failed)
		}
		return failed
	}
	expect("no change", nil)
	d.edit("app/billing/billing.go", `return ""`, `return kit.New("inv")`)
	expect("an inline mint", onFinding)
	d.must("app", "git update-ref refs/remotes/origin/main HEAD")
	for job, output := range expect("no change to a branch that fails", onFinding) {
		says(t, job+": "+output, "billing.go")
	}
	d.edit("app/.idlint.yml", "mint: error", "mint: warn")
	expect("lowering its level", onLoosening)
}

func TestGitHubRecipe(t *testing.T) {
	testPipeline(t, func(d *desk) map[string]string { return runWorkflow(d, "workflows/idlint.yml") },
		[]string{"check", "plugin"}, []string{"check"})
}

func TestGitHubMatrixRecipe(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("the recipe needs jq")
	}
	testPipeline(t, func(d *desk) map[string]string { return runWorkflow(d, "workflows/idlint-services.yml") },
		[]string{"service billing"}, []string{"guard"})
}

func TestActionAnnotatesOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.edit("app/billing/billing.go", `return ""`, `return kit.New("inv")`)
	d.must("app", `git commit -qam old && git update-ref refs/remotes/origin/main HEAD
		echo 'func Added() string { return kit.New("inv") + "!" }' >>billing/billing.go`)
	output, ok := runSteps(d, []step{{Uses: "./idlint", With: map[string]string{"working-directory": "app"}}}, map[string]string{defaultBase: "origin/main"})
	if ok || strings.Count(output, "::error file=billing/billing.go") != 1 || strings.Contains(output, "::warning") {
		t.Errorf("it passes: %t, and prints\n%s", ok, output)
	}
}

func TestCodeScanningRecipe(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.edit("app/billing/billing.go", `return ""`, `return kit.New("inv")`)
	if failed := runWorkflow(d, "workflows/idlint-sarif.yml"); len(failed) > 0 {
		t.Fatal(failed)
	}
	says(t, readFile(t, d.root, "idlint.sarif"), `"uri": "billing/billing.go"`)
	says(t, readFile(t, d.root, "idlint.sarif"), "primaryLocationLineHash")
}

func TestGitLabRecipe(t *testing.T) {
	testPipeline(t, runGitLab, []string{"idlint", "plugin", "service billing"}, []string{"idlint"})
}

// GitLab shows a merge request's report only beside one of its target branch.
func TestGitLabRecipeReportsOnTheDefaultBranch(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	job := decode[map[string]struct {
		Rules  []struct{ If string }
		Script []string
	}](t, block(t, "ci.md", ".gitlab-ci.yml"))["idlint"]
	says(t, fmt.Sprint(job.Rules), "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH")
	d.must("app", strings.Join(job.Script, "\n"))
	if report := readFile(t, d.root, "app", "idlint.json"); strings.TrimSpace(report) != "[]" {
		t.Errorf("the report is %s", report)
	}
}

func runGitLab(d *desk) map[string]string {
	jobs := decode[map[string]struct {
		Extends  string
		Before   []string `yaml:"before_script"`
		Script   []string
		Parallel struct{ Matrix []map[string][]string }
	}](d.t, block(d.t, "ci.md", ".gitlab-ci.yml"))
	d.must(".", "test -d idlint.git || git clone -q --bare idlint idlint.git")
	failed := map[string]string{}
	for name, job := range jobs {
		services := []string{""}
		if job.Parallel.Matrix != nil {
			services = job.Parallel.Matrix[0]["SERVICE"]
		}
		for _, service := range services {
			variables := fmt.Sprintf("IDLINT_URL=file://%s/idlint.git SERVICE=%s CI_MERGE_REQUEST_DIFF_BASE_SHA=%s "+
				"CI_MERGE_REQUEST_TARGET_BRANCH_SHA=$(git rev-parse origin/main)", d.root, service, d.base)
			script := slices.Concat([]string{variables}, jobs[job.Extends].Before, job.Script)
			if result := d.shell("app", strings.Join(script, "\n")); result.code != 0 {
				failed[strings.TrimSpace(name+" "+service)] = result.output
			}
		}
	}
	return failed
}

// defaultBase is the expression that the action compares with.
const defaultBase = "github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha"

type step struct {
	Name, Uses, Run string
	Dir             string `yaml:"working-directory"`
	With, Env       map[string]string
}

// runWorkflow does with the recipes what GitHub's runner would, but for the checkouts and caches that the desk holds already.
func runWorkflow(d *desk, file string) map[string]string {
	type job struct {
		Needs string
		Steps []step
	}
	jobs := decode[struct{ Jobs map[string]job }](d.t, block(d.t, "ci.md", file)).Jobs
	failed := map[string]string{}
	d.must(".", ": >output")
	run := func(name string, j job, service string) {
		context := map[string]string{"matrix.service": service, defaultBase: "origin/main"}
		if output, ok := runSteps(d, j.Steps, context); !ok {
			failed[strings.TrimSpace(name+" "+service)] = output
		}
	}
	for name, j := range jobs {
		if j.Needs == "" {
			run(name, j, "")
		}
	}
	for name, j := range jobs {
		if _, blocked := failed[j.Needs]; j.Needs == "" || blocked {
			continue
		}
		var services []string
		if err := json.Unmarshal([]byte(strings.TrimPrefix(readFile(d.t, d.root, "output"), "services=")), &services); err != nil {
			d.t.Fatal(err)
		}
		for _, service := range services {
			run(name, j, service)
		}
	}
	return failed
}

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

func runSteps(d *desk, steps []step, context map[string]string) (output string, ok bool) {
	expand := func(text string) string {
		return expression.ReplaceAllStringFunc(text, func(match string) string {
			value, known := context[expression.FindStringSubmatch(match)[1]]
			if !known {
				d.t.Fatalf("cannot evaluate %s", match)
			}
			return value
		})
	}
	for _, s := range steps {
		if s.Uses == "./idlint" {
			if output, ok := runAction(d, s.With, expand); !ok {
				return output, false
			}
		}
		if s.Run == "" {
			continue
		}
		script := fmt.Sprintf("export RUNNER_TEMP=%q GITHUB_ACTION_PATH=%q GITHUB_PATH=%q GITHUB_OUTPUT=%q\n",
			d.scratch+"/runner", filepath.Join(d.root, "idlint"), d.scratch+"/path", filepath.Join(d.root, "output"))
		script += `test ! -f "$GITHUB_PATH" || PATH=$(tail -n1 "$GITHUB_PATH"):$PATH` + "\n"
		for name, value := range s.Env {
			script += fmt.Sprintf("export %s=%q\n", name, expand(value))
		}
		if result := d.shell(expand(s.Dir), script+s.Run); result.code != 0 {
			return result.output, false
		}
	}
	return "", true
}

func runAction(d *desk, with map[string]string, expand func(string) string) (output string, ok bool) {
	action := decode[struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}](d.t, readFile(d.t, Checkout, "action.yml"))
	inputs := map[string]string{}
	for name, input := range action.Inputs {
		inputs["inputs."+name] = expand(input.Default)
	}
	for name, value := range with {
		if _, known := action.Inputs[name]; !known {
			d.t.Fatalf("the action has no input %s", name)
		}
		inputs["inputs."+name] = expand(value)
	}
	return runSteps(d, slices.DeleteFunc(action.Runs.Steps, func(s step) bool {
		return s.Name == "Check" && inputs["inputs.check"] == "false" ||
			s.Name == "Guard" && (inputs["inputs.base"] == "" || inputs["inputs.guard"] == "false")
	}), inputs)
}
