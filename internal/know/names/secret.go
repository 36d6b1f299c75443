package names

var (
	sessionWords = vocabulary("session sessionid sess sessid sid jsessionid auth")
	// A cookie with one of these words tells something about a session, or counts visits.
	aboutSessions = vocabulary("analytics tracking visitor exp expir* time timestamp ts at created issued updated start started last seen activity")
)

// IsSessionCookie reports whether a cookie so named is all that a client needs to be signed in.
func (n Name) IsSessionCookie() bool {
	return n.IsSecret() || n.Says(sessionWords) && !n.IsHarmless() && !n.Says(aboutSessions)
}

var publicWords = vocabulary("id email name username login slug host hostname domain role kind type version region time timestamp")

// IsCommonKnowledge reports whether the name is that of something which others can know, so that it adds nothing to a secret.
func (n Name) IsCommonKnowledge() bool { return publicWords.has(n.last()) }

// IsCredential reports whether the name is that of a secret's own text. An APIKey or a Token may be a record, whose ID is no secret.
func (n Name) IsCredential() bool {
	return n.IsSecret() && len(n) > 1 && (n.last() == "token" && !n.IsBareToken() || n[len(n)-2:].Has("secret"))
}
