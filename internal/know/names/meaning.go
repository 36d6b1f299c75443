package names

import (
	"slices"
	"strings"
)

var (
	secretWords = vocabulary("token secret password passwd passphrase apikey")
	// A token with one of these words orders or deduplicates work; it guards nothing.
	harmlessTokens = vocabulary("lock unlock locker mutex lease page paging pagination cursor continuation resume sync " +
		"fence fencing idempotency idempotence idempotent dedup dedupe deduplication correlation progress staging concurrency")
	linkWords    = vocabulary("url link href")
	storageWords = vocabulary("storage bucket blob s3 gcs database db dsn")
	notIDs       = vocabulary("name column field table header path file topic label type")
	titleWords   = vocabulary("title name label path filename filepath heading headline")
)

func (n Name) last() string {
	if len(n) == 0 {
		return ""
	}
	return n[len(n)-1]
}

func (n Name) endsIn(words ...string) bool {
	return len(n) >= len(words) && slices.Equal(n[len(n)-len(words):], words)
}

// Has reports whether any of the name's words is one of the given ones.
func (n Name) Has(words ...string) bool {
	return slices.ContainsFunc(n, func(word string) bool { return slices.Contains(words, word) })
}

// IsID reports whether the last word is id.
func (n Name) IsID() bool { return n.last() == "id" }

// IsRequestID reports whether the whole name, or a getter's, is request ID, req ID or correlation ID.
func (n Name) IsRequestID() bool {
	if len(n) == 0 || len(n) > 3 || !strings.HasSuffix(n.last(), "id") {
		return false
	}
	switch strings.TrimPrefix(strings.Join(n, ""), "get") {
	case "requestid", "reqid", "correlationid":
		return true
	}
	return false
}

var requestIDLeads = vocabulary("new generate gen make create next random default ensure get set with x http")

// EndsInRequestID is IsRequestID, but allows a verb before, as in NewRequestID and WithRequestID.
func (n Name) EndsInRequestID() bool {
	for len(n) > 0 && requestIDLeads.has(n[0]) {
		n = n[1:]
	}
	return n.IsRequestID()
}

var headerWords = vocabulary("header key name config cfg options opts settings middleware")

// IsRequestIDHeader reports whether the name is that of a setting which says in which header the request ID comes:
// RequestIDHeader, HEADER_X_REQUEST_ID or CorrelationIDConfig.HeaderName, but not RequestIDConfig.TenantHeader.
func (n Name) IsRequestIDHeader() bool {
	rest := slices.DeleteFunc(slices.Clone(n), headerWords.has)
	return n.Has("header") && rest.last() == "correlation" ||
		n.Has("header", "key") && (rest.IsRequestID() || len(rest) > 2 && rest[len(rest)-2:].IsRequestID())
}

// IsSecret reports whether the name is that of a token, secret, password or API key.
func (n Name) IsSecret() bool {
	return (secretWords.has(n.last()) || n.endsIn("api", "key") || n.endsIn("secret", "key")) && !n.IsHarmless() &&
		!n.endsIn("next", "token") && !n.endsIn("client", "request", "token")
}

// IsBareToken reports whether the name is a token's and does not say what for, so that its surroundings decide.
func (n Name) IsBareToken() bool {
	return n.last() == "token" && !n.Has("session", "reset", "auth", "access", "refresh", "api", "verify", "verification", "csrf", "invite", "login")
}

// IsHarmless reports whether the name speaks of locks, pages or the like, whose tokens are no secrets.
func (n Name) IsHarmless() bool { return n.Says(harmlessTokens) }

// TakesLock reports whether a function is named for getting something that only one caller may have: TryClaim, TryAcquire.
func (n Name) TakesLock() bool {
	return len(n) > 1 && n[0] == "try" && n.Has("claim", "acquire", "reserve")
}

// IsLink reports whether the last word is URL, link or href, and no other says that it leads to storage.
func (n Name) IsLink() bool { return linkWords.has(n.last()) && !n.Says(storageWords) && n[0] != "key" }

// IsTitle reports whether the name is that of a title, name, label or file path.
func (n Name) IsTitle() bool { return titleWords.has(n.last()) }

// IsResponse reports whether the last word is response or the like.
func (n Name) IsResponse() bool {
	return slices.Contains([]string{"response", "resp", "reply", "result"}, n.last())
}

// IsRequest reports whether the last word is request or the like.
func (n Name) IsRequest() bool {
	return slices.Contains([]string{"request", "req", "form", "input", "params"}, n.last())
}

// NamesSomethingElse reports whether the last word says that a string is no ID.
func (n Name) NamesSomethingElse() bool { return notIDs.has(n.last()) }

var keyWords = vocabulary("id uid uuid guid ulid key number num code hash sku")

// IsKey reports whether the last word says that a value finds a record, as an ID, a number or a code does.
func (n Name) IsKey() bool { return keyWords.has(n.last()) }

var sendWords = vocabulary("send write respond response render reply serve return output abort")

// SendsJSON reports whether a function is called JSON, or is named for sending that: SendJSON, but not BindJSON.
func (n Name) SendsJSON() bool { return n.Has("json") && (len(n) == 1 || n.Says(sendWords)) }

// IsSlug reports whether the last word is slug or handle.
func (n Name) IsSlug() bool { return n.last() == "slug" || n.last() == "handle" }

// IsHandle reports whether the name is that of a slug or a user's name, and of nothing else: not idOrSlug.
func (n Name) IsHandle() bool {
	return (n.last() == "slug" || n.last() == "username") && !n.Has("id", "or")
}

// IsPluralOf reports whether plural is singular itself or its regular English plural.
func IsPluralOf(plural, singular string) bool {
	if stem, ok := strings.CutSuffix(singular, "y"); ok && plural == stem+"ies" {
		return true
	}
	return plural == singular || plural == singular+"s" || plural == singular+"es"
}
