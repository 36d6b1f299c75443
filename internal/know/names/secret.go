package names

var sessionWords = vocabulary("session sessionid sess sessid sid jsessionid auth")

// IsSessionCookie reports whether a cookie so named is all that a client needs to be signed in.
func (n Name) IsSessionCookie() bool {
	return n.IsSecret() || n.Says(sessionWords) && !n.IsHarmless() && !n.Has("analytics", "tracking", "visitor", "expiry", "expires", "time", "at")
}

var publicWords = vocabulary("id email name username login slug host hostname domain role kind type version region time timestamp")

// IsCommonKnowledge reports whether the name is that of something which others can know, so that it adds nothing to a secret.
func (n Name) IsCommonKnowledge() bool { return publicWords.has(n.last()) }

// IsCredential reports whether the name is that of a secret's own text. An APIKey or a Token may be a record, whose ID is no secret.
func (n Name) IsCredential() bool {
	return n.IsSecret() && len(n) > 1 && (n.last() == "token" && !n.IsBareToken() || n[len(n)-2:].Has("secret"))
}
