package policy_test

import (
	"strings"
	"testing"
)

const tableHead = "| Prefix | Entity |\n|---|---|\n"

func TestMarkdownRegistry(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"markup":        {tableHead + "| `usr_` | **User** |\n| [org](o.md) | [Org  unit][o] |\n| ~~a\\_b~~ | <b>A&amp;B</b> |", "usr=User:3 org=Org unit:4 a_b=A&B:5!"},
		"any order":     {"IDs\nENTITY | Team | `prefix`\n:-|-|-:\nUser | a \\| b | usr", "usr=User:4"},
		"other tables":  {tableHead + "|usr|User|\n\n| Prefix | Region |\n|-|-|\n|eu|Dublin|\n\n```\n" + tableHead + "|x|X|\n```", "usr=User:3"},
		"gaps":          {tableHead + "\n|usr|User|\n| | |\n\n<!-- billing -->\n|inv|Invoice|\n\nA | B | C", "usr=User:4 inv=Invoice:8"},
		"no prefix":     {tableHead + "| **Accounts** | |\n|—|Setting|\n|N/A|Flag|\n|usr|User|\nAdd a row first.", "usr=User:6"},
		"several":       {tableHead + "|`usr`, `user`<br>u|User|", "usr=User:3 user=User:3 u=User:3"},
		"status":        {"Prefix|Entity|Status\n-|-|-\nteam|Team|Retired\nusr|User|in use", "team=Team:3! usr=User:4"},
		"longer status": {"Prefix|Entity|Status\n-|-|-\na|A|Retired (2025)\nb|B|retired, use c\nc|C|to be retired", "a=A:3! b=B:4! c=C:5"},
		"struck":        {tableHead + "|~~`old`~~, usr, <del>u</del>|User|", "old=User:3! usr=User:3 u=User:3!"},
		"in a quote":    {"> | Prefix | Entity |\n> |-|-|\n> |usr|User|", "usr=User:3"},
		"from Windows":  {"\ufeff" + strings.ReplaceAll(tableHead+"|usr\u00a0|User|\n", "\n", "\r\n"), "usr=User:3"},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, declarations(load(t, "prefixes: {registry: [ids.md]}\n-- ids.md --\n"+c.text)), c.want)
		})
	}
}

func TestGoRegistry(t *testing.T) {
	for name, c := range map[string]struct{ source, code, want string }{
		"names": {"", `const UserIDPrefix, prefixAPIKey, ORDER_ID_PREFIX, idPrefixJob, PrefixTeamID, IDTokenPrefix, GridPrefix, table = "a", "b", "c", "d", "e", "f", "g", "h"`,
			"a=User:2 b=APIKey:2 c=ORDER:2 d=Job:2 e=Team:2 f=IDToken:2 g=Grid:2"},
		"folding": {"", "const sep = `_`\nconst UserPrefix = (`us` + `r`) + sep\nconst KeyPrefix = UserPrefix + `key`\nconst OldPrefix = string(UserPrefix)",
			"usr=User:3 usr_key=Key:4 usr=Old:5~"},
		"no prefix":   {"", "const NoPrefix, prefixLen, prefixSep, prefixMax, APrefix = ``, len(`abc`), `_`, other.Max, `a`\nconst aPrefix, bPrefix = bPrefix, aPrefix\nfunc f() { const BPrefix = `b` }", "a=A:2"},
		"prefix type": {"", "const User IDPrefix = `usr`\nconst Job = typeid.Prefix(`job`)\nconst Name Label = `x`", "usr=User:2 job=Job:3"},
		"match":       {"match: ID_*_V1", "const ID_PLAN_LINE_V1, ID_PLAN_V2, ID__V1 = `pl`, `p`, `x`", "pl=PLAN_LINE:2"},
		"type": {"type: Kind", "const (\nKindUser Kind = `usr`\nRepeat\nJobKind = Kind(`job`)\nKindle = JobKind\nUntyped = `x`\n)",
			"usr=User:3 usr=Repeat:4 job=Job:5 job=Kindle:6~"},
		"line directive": {"", "//line other.go:90\nconst UserPrefix = `usr`", "usr=User:3"},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, declarations(load(t, "prefixes: {registry: [{file: ids.go, "+c.source+"}]}\n-- ids.go --\npackage ids\n"+c.code)), c.want)
		})
	}
}

func TestSourcesMerge(t *testing.T) {
	p := load(t, `prefixes: {registry: [ids.md, ids/ids.go]}
entities:
  OrganizationMember: {prefix: mem_, types: [Seat]}
  Team: {prefix: team, status: retired}
-- ids.md --
`+tableHead+`|mem|organization_member|
-- ids/ids.go --
package ids
const Seat, Team Prefix = "mem", "team"
const JobPrefix kit.Tag = "job"
`)
	equal(t, declarations(p), "mem=OrganizationMember:3 team=Team:4! mem=OrganizationMember:3 mem=OrganizationMember:2 team=Team:2 job=Job:3")
	r := &p.Registry
	equal(t, []any{len(r.Entities), len(r.Declared("mem")), r.Retired("team"), r.Retired("mem"), r.ConstantTypes}, "[3 3 true false [{ids Prefix} { Tag}]]")
	equal(t, load(t, "entities: {User: {table: users}}").Registry.Present, "false")
}
