package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
)

// longForms spells out the usual short words in the names of tables and columns.
// That one word begins another says too little: run_id names no runner, and tax_id no taxonomy.
var longForms = map[string]string{
	"acct": "account", "addr": "address", "admin": "administrator", "app": "application", "appt": "appointment", "attr": "attribute",
	"cat": "category", "cert": "certificate", "cfg": "configuration", "chan": "channel", "conf": "configuration", "config": "configuration",
	"conn": "connection", "conv": "conversation", "cred": "credential", "cust": "customer", "db": "database", "dept": "department",
	"dest": "destination", "dir": "directory", "doc": "document", "emp": "employee", "env": "environment", "evt": "event",
	"exec": "execution", "grp": "group", "hook": "webhook", "img": "image", "lang": "language", "lib": "library", "loc": "location", "msg": "message",
	"notif": "notification", "ns": "namespace", "org": "organization", "organisation": "organization", "perm": "permission",
	"pkg": "package", "prod": "product", "proj": "project", "repo": "repository", "rev": "revision", "sess": "session",
	"spec": "specification", "sub": "subscription", "svc": "service", "tmpl": "template", "tpl": "template", "tx": "transaction",
	"txn": "transaction", "usr": "user", "ver": "version", "wf": "workflow", "ws": "workspace",
}

// spelledOut returns a name with each short word in full, and then in the singular: org_repos is organization_repository.
func spelledOut(name string) string {
	words := slices.Clone(names.Of(withoutPlaceholders(name)))
	for i, word := range words {
		words[i] = cmp.Or(longForms[word], longForms[strings.TrimSuffix(word, "s")], word)
	}
	return strings.Join(words, "_")
}

var (
	// people are the parts that a user plays for a row.
	people = strings.Fields("actor approver assignee author committer creator doer editor follower invitee inviter merger owner poster " +
		"publisher receiver recipient reporter requester reviewer sender uploader " +
		"approved_by created_by deleted_by invited_by modified_by updated_by")
	// peers are the parts that one user plays for another.
	peers = strings.Fields("blocked blockee blocker buddy follow followed followee following friend muted")
	// kin are the parts that another row of the same table plays.
	kin = strings.Fields("ancestor fork forked_from next parent prev previous reply_to root")
	// tenants own rows, whichever table or service holds them.
	tenants = strings.Fields("organization tenant workspace")
	// qualifiers say which of several rows is meant. Any other word may name another system, as in stripe_customer_id.
	qualifiers = strings.Fields("act active base child current default dest destination dst first fork from head last latest main new next " +
		"old op origin original parent prev previous primary ref related root source src target to")
)

// suggested returns whose IDs a column holds, if its name only hints at that:
//
//	head_repo_id    repos
//	author_id, uid  users
//	key_id          public_keys, if no other table ends so
//	parent_id       its own table
//	org_id          a tenant that has no table here
//
// Such a name may also stand for something outside the database, so the column must have the type of that table's key, or of its own.
func (v *View) suggested(c Column, stem string) (Owner, bool) {
	var t *schema.Table
	switch role, rest, _ := strings.Cut(stem, "_"); {
	case IsForeign(c.Name):
	case slices.Contains(kin, stem):
		t = c.Table
	case slices.Contains(tenants, spelledOut(stem)):
		return Owner{Noun: stem}, isLikeKey(c, c.Table)
	case slices.Contains(people, stem):
		t = v.Table("user")
	case rest != "" && (slices.Contains(qualifiers, role) || slices.Contains(people, role)):
		t = v.Table(rest)
	case rest == "":
		t = v.soleEnding(stem, c.Table)
	}
	if t == nil || !isLikeKey(c, t) {
		return Owner{Noun: stem}, false
	}
	return v.rowsOf(t, false), true
}

// isUserNumber matches a uid that refers to a user: not a row's own public ID, nor one of Unix, which has a gid beside it.
func isUserNumber(c Column) bool {
	return strings.EqualFold(c.Name, "uid") && c.Type.Kind == schema.Integer && !c.Default.Counter &&
		c.Table.Column("gid") == nil && !SameTable(c.Table.Name, "user")
}

// isPeer matches the second user of a table that pairs two: follow (user_id, follow_id), or blocks (blocker_id, blocked_id).
func isPeer(c Column, stem string) bool {
	isUser := func(other *schema.Column) bool {
		role, endsInID := IDStem(other.Name)
		return other != c.Column && endsInID && (role == "user" || role == "follower" || slices.Contains(peers, role))
	}
	return slices.Contains(peers, stem) && !(c.Primary() && len(c.Table.PrimaryKey()) == 1) && slices.ContainsFunc(c.Table.Columns, isUser)
}

// soleEnding returns the one table, other than except, whose name ends in a word, or nil.
func (v *View) soleEnding(word string, except *schema.Table) (sole *schema.Table) {
	for _, t := range v.tablesByEnd[word] {
		switch {
		case SameTable(t.Name, except.Name):
		case sole != nil && !SameTable(t.Name, sole.Name):
			return nil
		default:
			sole = t
		}
	}
	return sole
}

// isLikeKey reports whether a column has the kind of type that a table's ID has, and as text its width too.
func isLikeKey(c Column, t *schema.Table) bool {
	key := t.PrimaryKey()
	if id := t.Column("id"); id != nil && !id.Primary() && (Column{Column: id, Table: t}).isKey() {
		key = []*schema.Column{id}
	}
	return len(key) == 1 && !hasNaturalKey(t) && key[0].Type.Kind == c.Type.Kind && (c.Type.Kind != schema.Text || key[0].Type.Size == c.Type.Size)
}
