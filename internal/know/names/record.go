package names

import (
	"slices"
	"strings"
)

var (
	publicQualifiers = vocabulary("external public client provider remote key request req trace correlation " +
		"mask masked short display friendly tracking analytics")
	foreignQualifiers = vocabulary("external provider remote")
	// These describe an ID, and are no collection whose own ID it could be: /external/{external_id}.
	adjectives = vocabulary("external public remote short")
	// What these have for an ID is a hash of their content, or a name.
	selfNamed = vocabulary("commit sha hash digest rpc")
	vendors   = vocabulary("stripe paypal google facebook apple steam twitter discord telegram slack github gitlab aws azure " +
		"auth0 okta workos clerk firebase musicbrainz mbz spotify youtube imdb tmdb")
)

// IsRecordID reports whether the name is an ID's, and does not say that the ID is public or someone else's.
func (n Name) IsRecordID() bool {
	return n.IsID() && !n.Says(publicQualifiers) && !n[:len(n)-1].IsSelfNamed() && !n.isVendors()
}

// IsSelfNamed reports whether a thing so named is known by a hash or a name, as a commit is, even if that is called its ID.
func (n Name) IsSelfNamed() bool { return selfNamed.has(strings.TrimSuffix(n.last(), "s")) }

// isVendors reports whether an ID is that of a user or an object at another company: GitHubID, StripeCustomerID.
// One of a record that only concerns the company, such as SlackIntegrationID, is not.
func (n Name) isVendors() bool {
	return len(n) > 1 && (vendors.has(n[0]) || vendors.has(n[0]+n[1])) &&
		!n.Has("integration", "connection", "connector", "config", "credential", "source", "setting", "settings")
}

// IsForeignID reports whether the name says that an ID is another system's.
func (n Name) IsForeignID() bool { return n.IsID() && n.Says(foreignQualifiers) }

// IsRecordIDAfter is IsRecordID for a route parameter, given the path segment before it.
func (n Name) IsRecordIDAfter(segment string) bool {
	stem, ok := strings.CutSuffix(strings.Join(n, ""), "id")
	switch before := Key(segment); {
	case !ok:
		return false
	case (Name{stem}).IsSelfNamed(), stem == "" && Of(segment).IsSelfNamed(), before == stem && adjectives.has(stem):
		return false
	case stem != "" && IsPluralOf(before, stem):
		return true
	}
	return n.IsRecordID()
}

var (
	bearers = vocabulary("token secret code session nonce challenge ceremony")
	// A code with one of these words lets its holder in. Any other is a label: a country's, a status's.
	grants = vocabulary("auth authorization recovery reset verification verify challenge confirmation activation backup invite login device otp")
)

// IsBearer reports whether a thing so named grants access to whoever knows its ID: AccessToken, WebSession, AuthRequest.
func (n Name) IsBearer() bool {
	if n.IsID() {
		n = n[:len(n)-1]
	}
	return bearers.has(n.last()) && !n.IsHarmless() || len(n) > 1 && n.IsRequest() && n[len(n)-2:].Says(grants)
}

// IsPublicKey reports whether the name is that of an ID which is made to be handed out, beside a record's own.
func (n Name) IsPublicKey() bool {
	return n.IsID() && slices.ContainsFunc(n, func(word string) bool { return publicQualifiers.has(word) && !tracing.has(word) })
}

var tracing = vocabulary("request req trace correlation")

// HoldsSecret is IsSecret, but takes in one-time codes, and allows a word for the secret's form: recoveryCode, sessionTokenUUID, nonce.
func (n Name) HoldsSecret() bool {
	if len(n) > 1 && n[len(n)-1:].Has("uuid", "str", "string", "bytes", "value", "text") {
		n = n[:len(n)-1]
	}
	return n.IsSecret() || n.last() == "code" && n.Says(grants) || n[max(len(n)-1, 0):].Has("nonce", "salt", "state", "verifier", "plaintext")
}

// IsAdminResponse reports whether a type is named as what the service's own admins are sent: AdminUserResponse.
func (n Name) IsAdminResponse() bool { return len(n) > 1 && n[0] == "admin" && n.IsResponse() }
