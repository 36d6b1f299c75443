package schema

import (
	"slices"
	"strings"
	"testing"
)

func TestArrange(t *testing.T) {
	for name, test := range map[string]struct{ want, down string }{
		"numbers":     {"m/init.sql m/1_a.up.sql m/02_b.sql m/10_scale_down.sql m/11_c_up.sql m/schema.sql", "m/1_a.down.sql m/02_b_rollback.sql m/11_c_down.sql m/down/1.sql"},
		"flyway":      {"V1__a.sql V1.1__a.sql V1_2__a.sql V1.10__a.sql V2__a.sql V10__a.sql R__views.sql", "U2__a.sql"},
		"versions":    {"pg/0.9/00__a.sql pg/0.9/01__a.sql pg/0.10/00__a.sql pg/LATEST.sql postgres", ""},
		"folders":     {"m/2024-01-02_a/up.sql m/2024-02-01_b/migration.sql", "m/2024-01-02_a/down.sql"},
		"directories": {"a/1.sql | a/queries/1.sql | b/2fa/1.sql", ""},
		"databases":   {"1.mysql.sql 2.sql 3.mysql.sql mysql | 1.sqlite3.sql 2.sqlite.autocommit.sql sqlite", ""},
		"mention":     {"1_from_mysql.sql 2_postgres_fix.sql", ""},
	} {
		t.Run(name, func(t *testing.T) {
			files := slices.DeleteFunc(strings.Fields(test.want+" "+test.down), func(s string) bool { return !strings.HasSuffix(s, ".sql") })
			slices.Sort(files)
			var got []string
			for _, series := range Arrange(files) {
				got = append(got, strings.TrimSpace(strings.Join(series.Files, " ")+" "+string(series.Dialect)))
			}
			if got := strings.Join(got, " | "); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}
