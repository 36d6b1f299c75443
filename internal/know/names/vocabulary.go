package names

import (
	"slices"
	"strings"
)

// A Vocabulary is words that say one thing of a name that has any of them. A word that ends in * is a stem.
type Vocabulary []string

func vocabulary(words string) Vocabulary { return strings.Fields(words) }

// Says reports whether any of the name's words is in a vocabulary.
func (n Name) Says(v Vocabulary) bool { return slices.ContainsFunc(n, v.has) }

func (v Vocabulary) has(word string) bool {
	return slices.ContainsFunc(v, func(known string) bool {
		stem, isStem := strings.CutSuffix(known, "*")
		return word == known || isStem && strings.HasPrefix(word, stem)
	})
}

// What a function's name says that it does.
var (
	Mints      = vocabulary("new next generate make mint")
	Converts   = vocabulary("parse format encode decode normalize")
	Hashes     = vocabulary("hash* sha sha1* sha256* sha512* md5* digest sum sum256")
	Checks     = vocabulary("parse* valid* invalid* check* match* verif* saniti* clean* normali* safe* accept* well* allowed ok")
	Validates  = vocabulary("valid* invalid* malformed well*") // the form alone, where a check may also look a record up
	Faults     = vocabulary("invalid malformed bad illegal unsafe")
	Measures   = vocabulary("empty blank len length long short equal") // which is no check
	Inspects   = vocabulary("check parse match matches")               // which may be of a part
	Builds     = vocabulary("new make build to from default copy clone")
	Creates    = vocabulary("create insert add new register")
	Fetches    = vocabulary("scan first find take get select load")
	LooksUp    = vocabulary("by find lookup resolve load fetch parse")
	Stores     = vocabulary("create insert add save store put set update upsert exec query where find get exists")
	Registers  = vocabulary("get post put patch delete head options any all handle method route")
	Groups     = vocabulary("group route subrouter party")
	Uses       = vocabulary("use with middleware middlewares bind filter") // on a router
	Logs       = vocabulary("log logs logger logging logx xlog logutil")
	OtherThing = vocabulary("key keys cache path file env topic bucket url") // that has a prefix, and is no ID
)

// What a variable's or field's name says that it holds.
var (
	Identity = vocabulary("uid uuid guid")
	Limit    = vocabulary("max maximum limit")
	BasePath = vocabulary("prefix base path")
	Bearer   = vocabulary("session token") // whose ID the client is meant to hold
	Lock     = vocabulary("lock lease")
)
