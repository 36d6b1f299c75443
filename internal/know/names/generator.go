package names

var (
	idWords   = vocabulary("id ids uid guid idgen idformat idutil* keygen ident identifier identifiers uuid* ulid* typeid* nanoid* ksuid* xid cuid* snowflake* objectid*")
	baseWords = vocabulary("base entity model record meta metadata common object resource aggregate root audit identifiable identity core")
)

// SpeaksOfIDs reports whether a name has a word for IDs, or for one of their schemes.
func (n Name) SpeaksOfIDs() bool { return n.Says(idWords) }

// IsBase reports whether a struct so named is what many entities embed: Base, Entity, BaseModel, ObjectMeta.
func (n Name) IsBase() bool { return baseWords.has(n.last()) || n.Has("base") }
