package names

var sessionWords = vocabulary("session sessionid sess sessid sid jsessionid auth")

// IsSessionCookie reports whether a cookie so named is all that a client needs to be signed in.
func (n Name) IsSessionCookie() bool {
	return n.IsSecret() || n.Says(sessionWords) && !n.IsHarmless() && !n.Has("analytics", "tracking", "visitor", "expiry", "expires", "time", "at")
}

var publicWords = vocabulary("id email name username login slug host hostname domain role kind type version region time timestamp")

// IsCommonKnowledge reports whether the name is that of something which others can know, so that it adds nothing to a secret.
func (n Name) IsCommonKnowledge() bool { return publicWords.has(n.last()) }
