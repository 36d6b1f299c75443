package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestArrange(t *testing.T) {
	for name, test := range map[string]struct{ want, down string }{
		"numbers":         {"m/init.sql m/1_a.up.sql m/02_b.sql m/10_scale_down.sql m/11_c_up.sql m/schema.sql", "m/1_a.down.sql m/02_b_rollback.sql m/11_c_down.sql m/down/1.sql"},
		"flyway":          {"V1__a.sql V1.1__a.sql V1_2__a.sql V1.10__a.sql V2__a.sql V10__a.sql R__views.sql", "U2__a.sql"},
		"versions":        {"pg/0.9/00__a.sql pg/0.9/01__a.sql pg/0.10/00__a.sql pg/LATEST.sql postgres", ""},
		"folders":         {"m/2024-01-02_a/up.sql m/2024-02-01_b/migration.sql", "m/2024-01-02_a/down.sql"},
		"directories":     {"a/1.sql | a/queries/1.sql | b/2fa/1.sql", ""},
		"databases":       {"1.mysql.sql 2.sql 3.mysql.sql mysql | 1.sqlite3.sql 2.sqlite.autocommit.sql sqlite", ""},
		"flyway tree":     {"m/V1__a.sql m/b/V2__a.sql m/V3__a.sql m/a/c/V4__a.sql m/R__a.sql | m/seeds/data.sql", "m/b/U2__a.sql"},
		"flyway siblings": {"db/migration/b/V1__a.sql db/migration/a/V2__a.sql", ""},
		"flyway apart":    {"a/V2__a.sql | b/V1__a.sql | db/a/V1__a.sql | db/b/V1__a.sql", ""},
		"flyway vendors":  {"db/all/V1__a.sql db/mysql/V2__a.sql db/all/V3__a.sql mysql | db/all/V1__a.sql db/pg/V2__a.sql db/all/V3__a.sql postgres", ""},
		"sqitch":          {"s/deploy/a/b.sql s/deploy/c.sql", "s/revert/a/b.sql s/verify/a/b.sql"},
		"no sqitch":       {"deploy/a/1.sql | revert/b/1.sql", ""},
		"mention":         {"1_from_mysql.sql 2_postgres_fix.sql", ""},
	} {
		t.Run(name, func(t *testing.T) {
			files := slices.DeleteFunc(strings.Fields(test.want+" "+test.down), func(s string) bool { return !strings.HasSuffix(s, ".sql") })
			files = slices.Compact(slices.Sorted(slices.Values(files)))
			var got []string
			for _, series := range Arrange(files, nil) {
				got = append(got, strings.TrimSpace(strings.Join(series.Files, " ")+" "+string(series.Dialect)))
			}
			if got := strings.Join(got, " | "); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestSqitchPlan(t *testing.T) {
	const plan = "%project=shop\r\n\r\nusers 2024-01-01T00:00:00Z A <a@example.com> # first\r\n@v1 2024-01-02T00:00:00Z A <a@example.com>\n" +
		"# later\n+billing/keys [users] 2024-01-03T00:00:00Z A <a@example.com>\nusers [users@v1] 2024-01-04T00:00:00Z A <a@example.com>\n"
	files := []string{"db/deploy/billing/keys.sql", "db/deploy/unplanned.sql", "db/deploy/users.sql", "db/deploy/users@v1.sql"}
	all := Arrange(files, map[string]string{"db": plan})
	if want := []string{files[3], files[0], files[2]}; len(all) != 1 || !slices.Equal(all[0].Files, want) {
		t.Errorf("got %v, want %v", all, want)
	}
}

func FuzzArrange(f *testing.F) {
	f.Add("m/1.mysql.sql m/1.sql m/v2/up.sql m/v2/down.sql")
	f.Fuzz(func(t *testing.T, list string) {
		files := strings.Fields(list)
		backward := slices.Clone(files)
		slices.Reverse(backward)
		if a, b := fmt.Sprint(Arrange(files, nil)), fmt.Sprint(Arrange(backward, nil)); a != b {
			t.Errorf("the order of the input matters: %s and %s", a, b)
		}
	})
}
