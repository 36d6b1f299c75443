package publicid

import (
	"path"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// dictated are the paths that other people's protocols lay down, each up to its first parameter.
// Where a service could have such a path of its own, the protocol's name must come before it.
var dictated = []string{
	named("scim") + `(.*/)?(?-i:Users|Groups)/`,
	named("jellyfin|emby") + `(albums|artists|audio|items|playlists|sessions|shows|user(favorite|played)?items|users|videos)/`,
	named("masto|mastodon") + `v[12]/(accounts|conversations|filters|follow_requests|lists|media|notifications|polls|(scheduled_)?statuses)/`,
	named("github|gitea|forgejo") + `repos/` + parameterStart + `[^/]*/`,
	named("docker") + `(containers|exec|images|networks|volumes)/`,
	named("openai") + `v1/(assistants|batches|files|models|responses|threads|vector_stores)/`,
	named("fhir") + `(.*/)?(?-i:[A-Z][a-z]\w+)/`,
	named("subsonic") + `rest/\w+(\.view)?\?(.*&)?id=`,
	`/_matrix/(.*/)?`,
	`/v2/.+/blobs/uploads/`, // the OCI distribution specification
	`/v2/service_instances/([^/]+/service_bindings/)?$`, // the Open Service Broker API
	`\.git/info/lfs/locks/`,
}

const (
	// parameterStart matches how a parameter begins in a template, or a value in the outline of a URL.
	parameterStart = `[{:*\x00]`
	// neutral matches a word that says only that there is an API, or which version of it.
	neutral = `(api|compat|http|proxy|rest|server|handlers?|[rv]?\d[\w.]*)`
)

// named matches a protocol's name as a folder of the file or as a segment, and the segments after it that name no collection.
// A space stands between the folders and the path.
func named(protocols string) string {
	return `/(` + protocols + `)([_-]?` + neutral + `)?/(\S* /)?((` + neutral + `|` + parameterStart + `[^/]*)/)*`
}

var (
	dictatedPath = lazy.Regexp(`(?i)(` + strings.Join(dictated, "|") + `)(` + parameterStart + `|$)`)
	// aboutOthers matches where a service keeps its own records about another system: /settings/jellyfin/users/{id}
	aboutOthers = lazy.Regexp(`(?i)/(settings|integrations?|connections?|connectors?)/[a-z]+/(?-i:[a-z]+)/`)
)

// isDictated reports whether a protocol puts an ID where the start of a path ends. The team cannot change that.
// The protocol may be named by the path, or by the folder of the file that has it:
//
//	/scim/v2/Users/{id}
//	/items/{itemId} in server/jellyfin/api.go
func isDictated(file, start string) bool {
	return dictatedPath().MatchString("/"+path.Dir(file)+"/ /"+strings.TrimPrefix(start, "/")) && !aboutOthers().MatchString(start)
}
