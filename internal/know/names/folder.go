package names

import "strings"

var (
	sideWords = vocabulary("example examples demo demos test tests testutil* testhelper* testkit testsupport testenv testdb e2e* mock mocks fake fakes " +
		"stub stubs fixtures loadtest* benchmark benchmarks")
	// These begin the name of no product: mock-server, but test-runner.
	sideLeads = vocabulary("example demo e2e* mock fake")
)

// IsSideFolder reports whether a folder's name is that of examples, mocks or helpers for tests: testutil, billing-mock, e2e.
func IsSideFolder(folder string) bool {
	name := Of(folder)
	return len(name) > 0 && (sideWords.has(name.last()) || sideWords.has(strings.Join(name, "")) || sideLeads.has(name[0]) || folder == "testing")
}
