package names

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

var (
	adminWords    = vocabulary("admin admins administrator administrators administration administrative superadmin sysadmin superuser superusers")
	operatorWords = vocabulary("management mgmt operator operators")
	// Words that leave open whose router it is. Any other word before admin says whose admins are meant: projectAdmin.
	plainWords = vocabulary("new build make create provide setup set up init initialize register add attach install wire configure " +
		"mount bind define load get with start run serve listen handle the default " +
		"api apis http https rest grpc web ui v1 v2 v3 gin echo chi fiber gateway gw " +
		"router routers route routes routing mux server srv service svc app engine group grp subrouter sub r g " +
		"handler handlers controller endpoints endpoint from client " +
		"site system sys super global instance platform cluster internal private protected authenticated authed")
	checkWords = vocabulary("require* req must need needs ensure enforce assert only is has check* verify guard gate restrict* protect* " +
		"auth* middleware* mw")
	credentialWords = vocabulary("be to for user users role roles access privilege* permission* rights scope token key secret jwt session basic func")
	adminPackage    = lazy.Regexp(`^admin(api|http|server|router|routes|handlers?|ui|pb|v\d+)?$`)
)

// ForOperators returns the word which says that a router is for those who run the service: NewAdminRouter, mgmtMux.
// A noun makes the word a feature of the product, as in userManagement, projectAdmin and operatorShifts.
func (n Name) ForOperators() (word string, ok bool) {
	i := slices.IndexFunc(n, func(word string) bool { return adminWords.has(word) || operatorWords.has(word) })
	if i < 0 || !n[:i].only(plainWords) || n.Has("and", "or", "public") {
		return "", false
	}
	return n[i], adminWords.has(n[i]) || n[i+1:].only(plainWords)
}

// IsConsoleServer reports whether a function starts a console as a server of its own, which is then the operators'.
func (n Name) IsConsoleServer() bool {
	return n.endsIn("console", "server") && n[:len(n)-2].only(plainWords)
}

// IsAdminPackage reports whether a package's name says that its routes are the operators'.
func IsAdminPackage(name string) bool {
	return strings.HasPrefix(name, "admin") && adminPackage().MatchString(name)
}

// IsAdmin reports whether the name is that of the service's own admins, or of their role, and of nobody else.
func (n Name) IsAdmin() bool {
	isAdmin := func(word string) bool { return adminWords.has(word) || word == "operator" || word == "operators" }
	return slices.ContainsFunc(n, isAdmin) && slices.DeleteFunc(slices.Clone(n), isAdmin).only(plainWords, checkWords, credentialWords)
}

// IsCheck reports whether the name is that of a check of who is calling, and says no more: RequireRole, adminOnly.
func (n Name) IsCheck() bool {
	return n.Says(checkWords) && n.only(plainWords, checkWords, credentialWords, adminWords, operatorWords)
}

// only reports whether each of the name's words is in one of the vocabularies.
func (n Name) only(known ...Vocabulary) bool {
	return !slices.ContainsFunc(n, func(word string) bool {
		return !slices.ContainsFunc(known, func(v Vocabulary) bool { return v.has(word) })
	})
}
