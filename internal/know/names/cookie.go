package names

var sessionWords = vocabulary("session sessionid sess sessid sid jsessionid auth")

// IsSessionCookie reports whether a cookie so named is all that a client needs to be signed in.
func (n Name) IsSessionCookie() bool {
	return n.IsSecret() || n.Says(sessionWords) && !n.IsHarmless() && !n.Has("analytics", "tracking", "visitor", "expiry", "expires", "time", "at")
}
