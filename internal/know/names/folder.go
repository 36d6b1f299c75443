package names

import (
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

var (
	sideWords = vocabulary("example examples demo demos test tests testutil* testhelper* testkit testsupport testenv testdb e2e* mock mocks fake fakes " +
		"stub stubs fixtures loadtest* benchmark benchmarks")
	// These begin the name of no product: mock-server, but test-runner.
	sideLeads = vocabulary("example demo e2e* mock fake")
	// double matches a folder that is written as one word and stands in for a part of the product: mockstore, but not mockups.
	double = lazy.Regexp(`^(mock|fake|stub)(adapter|api|backend|client|db|provider|repo|repository|server|service|storage|store)s?$`)
)

// IsSideFolder reports whether a folder's name is that of examples, mocks or helpers for tests: testutil, billing-mock, e2e.
func IsSideFolder(folder string) bool {
	name := Of(folder)
	return len(name) > 0 && (sideWords.has(name.last()) || sideWords.has(strings.Join(name, "")) || sideLeads.has(name[0]) ||
		folder == "testing" || double().MatchString(folder))
}
