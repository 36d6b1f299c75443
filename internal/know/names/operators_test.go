package names_test

import (
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/know/names"
)

func TestOperatorsNames(t *testing.T) {
	for _, test := range []struct {
		what    string
		is      func(names.Name) bool
		yes, no string
	}{
		{
			"for operators", func(n names.Name) bool { _, ok := n.ForOperators(); return ok },
			"admin adminAPI NewAdminRouter setupAdminUserRoutes siteAdmin mgmtMux NewManagementServer operatorRoutes v1Admin",
			"router userManagement projectAdminAPI nonAdmin adminAndPublic publicAdminPages operatorShifts managementFees badminton",
		},
		{
			"a check for admins", func(n names.Name) bool { return n.IsAdmin() && n.IsCheck() },
			"RequireAdmin adminOnly MustAdmin reqSiteAdmin adminMiddleware AdminAuth isAdmin RequireSuperuserAuth EnsureAdminRole",
			"Admin RequireAuth MustRepoAdmin adminOrSelf optionalAdmin ListAdmins RequireOrgAdmin MakeAdmin adminLogin",
		},
	} {
		for want, list := range map[bool]string{true: test.yes, false: test.no} {
			for name := range strings.FieldsSeq(list) {
				if test.is(names.Of(name)) != want {
					t.Errorf("%s is %s: want %t", name, test.what, want)
				}
			}
		}
	}
}
