package catalog

import "slices"

var idLibraries = slices.Concat(uuidLibraries, ulidLibraries, typeIDLibraries, shortIDLibraries, clockIDLibraries, otherIDLibraries)

var (
	// A ULID without entropy is a bound for range queries, the same on each call.
	ulidFromEntropy = Mint{Scheme: ULID, Ordered: true, When: UnlessNil, Arg: 1}
	secureULID      = Mint{Scheme: ULID, Ordered: true}
	// The default entropy is math/rand seeded from the clock, and counts up within a millisecond.
	guessableULID = Mint{Scheme: ULID, Ordered: true, Guessable: true}
)

var ulidLibraries = []Library{
	{paths("github.com/oklog/ulid github.com/oklog/ulid/v2 go.rtnl.ai/ulid"), []Row{
		{"New MustNew", ulidFromEntropy},
		{"New MustNew", Draws{1}},
		{"Monotonic", Counting},
		{"Parse ParseStrict MustParse MustParseStrict", Parse{Arg: 0}},
		{"ULID", IDType{Scheme: ULID, Ordered: true}},
		{on("ULID", "Time Entropy"), Decode{Receiver}},
	}},
	{paths("github.com/oklog/ulid/v2 go.rtnl.ai/ulid"), []Row{
		{"Make MustNewDefault", guessableULID},
		{"DefaultEntropy", Stock},
		{"ULID.Bytes", Pass{Receiver}},
		{"ULID.Timestamp", Decode{Receiver}},
	}},
	{paths("go.rtnl.ai/ulid"), []Row{
		{"MakeSecure MustNewSecure", secureULID},
		{"NullULID", IDType{Scheme: ULID, Ordered: true}},
	}},
	{paths("github.com/theopenlane/utils/ulids"), []Row{
		{"New FromTime", secureULID},
		{"Parse MustParse", Parse{Arg: 0}},
		{"Bytes MustBytes", Pass{0}},
	}},
}

var (
	newTypeID  = Mint{Scheme: TypeID, Ordered: true, Prefixed: true}
	typeIDType = IDType{Scheme: TypeID, Ordered: true, Prefixed: true}
)

// typeIDUnlessSuffix is a From function, which mints when its suffix is empty.
func typeIDUnlessSuffix(suffix Operand) Mint {
	return Mint{Scheme: TypeID, Ordered: true, Prefixed: true, When: IfEmpty, Arg: suffix}
}

var typeIDLibraries = []Library{
	// go.jetpack.io/typeid had two APIs: New takes a prefix in v0, and a type argument in v1.
	{paths("go.jetpack.io/typeid go.jetify.com/typeid"), []Row{
		{"New WithPrefix", newTypeID},
		{"From", typeIDUnlessSuffix(1)},
		{"From", Parse{Arg: 1, Prefixed: true}},
		{"Parse FromSuffix", Parse{Arg: 0, Prefixed: true}},
		{"FromString", Parse{Arg: 0}},
		{"Must", Pass{0}},
		{"TypeID AnyID", typeIDType},
		{on("TypeID Subtype", "Suffix UUID UUIDBytes"), Suffix{}},
	}},
	{paths("go.jetpack.io/typeid"), []Row{
		{"FromUUID FromUUIDBytes", Parse{Arg: 1, Prefixed: true}},
	}},
	{paths("go.jetify.com/typeid"), []Row{
		{"FromUUID FromUUIDBytes", Parse{Arg: 0, Prefixed: true}},
		{"FromUUIDWithPrefix FromUUIDBytesWithPrefix", Parse{Arg: 1, Prefixed: true}},
	}},
	{paths("go.jetpack.io/typeid/typed"), []Row{
		{"New", newTypeID},
		{"From", typeIDUnlessSuffix(0)},
		{"From FromString FromUUID FromUUIDBytes", Parse{Arg: 0, Prefixed: true}},
		{"Must", Pass{0}},
		{"TypeID", typeIDType},
		{on("TypeID", "Suffix UUID UUIDBytes"), Suffix{}},
	}},
	{paths("go.jetify.com/typeid/v2"), []Row{
		{"Generate MustGenerate", newTypeID},
		{"Parse", Parse{Arg: 0}},
		{"FromUUID FromBytes", Parse{Arg: 1, Prefixed: true}},
		{"TypeID", typeIDType},
		{on("TypeID", "Suffix UUID Bytes"), Suffix{}},
	}},
	{paths("github.com/sumup/typeid"), []Row{
		{"New MustNew", Mint{Prefixed: true}}, // only a Sortable begins with the clock
		{"FromString FromUUID FromUUIDStr FromUUIDBytes", Parse{Arg: 0, Prefixed: true}},
		{"Must", Pass{0}},
		{"Sortable", typeIDType},
		{"Random", IDType{Scheme: TypeID, Prefixed: true}},
		{on("Sortable Random", "UUID UUIDValue"), Suffix{}},
	}},
}

// Short random IDs with no scheme of their own count as nanoid, the nearest.
var shortIDLibraries = []Library{
	{paths("github.com/matoous/go-nanoid"), []Row{
		{"Nanoid ID MustID Generate MustGenerate", Mint{Scheme: NanoID}},
	}},
	{paths("github.com/matoous/go-nanoid/v2"), []Row{
		{"New Must Generate MustGenerate", Mint{Scheme: NanoID}},
	}},
	{paths("github.com/jaevor/go-nanoid"), []Row{
		{"Standard Canonic ASCII Custom CustomASCII MustCustomASCII CustomUnicode", Mint{Scheme: NanoID, Factory: true}},
	}},
	{paths("github.com/aidarkhanov/nanoid/v2"), []Row{
		{"New GenerateString FormatString", Mint{Scheme: NanoID}},
	}},
	{paths("github.com/teris-io/shortid"), []Row{
		{"Generate MustGenerate " + on("Shortid", "Generate MustGenerate GenerateInternal"), Mint{Scheme: NanoID}},
	}},
	{paths("github.com/nats-io/nuid"), []Row{
		{"Next NUID.Next", Mint{Scheme: NanoID}},
	}},
	{paths("github.com/moov-io/base"), []Row{
		{"ID", Mint{Scheme: NanoID}},
	}},
	{paths("github.com/lucsky/cuid"), []Row{
		{"New NewCrypto Slug", Mint{Scheme: CUID}},
	}},
	{paths("github.com/nrednav/cuid2"), []Row{
		{"Generate", Mint{Scheme: CUID}},
		{"Init", Mint{Scheme: CUID, Factory: true}},
	}},
}

var (
	newSnowflake = Mint{Scheme: Snowflake, Ordered: true, Guessable: true}
	newObjectID  = Mint{Scheme: ObjectID, Ordered: true, Guessable: true}
)

var clockIDLibraries = []Library{
	{paths("github.com/segmentio/ksuid"), []Row{
		{"New NewRandom NewRandomWithTime Sequence.Next", Mint{Scheme: KSUID, Ordered: true}},
		{"Parse FromBytes", Parse{Arg: 0}},
		{"KSUID.Bytes", Pass{Receiver}},
		{"KSUID", IDType{Scheme: KSUID, Ordered: true}},
		{on("KSUID", "Time Timestamp Payload"), Decode{Receiver}},
	}},
	{paths("github.com/rs/xid"), []Row{
		{"New NewWithTime", Mint{Scheme: XID, Ordered: true, Guessable: true}},
		{"FromString FromBytes", Parse{Arg: 0}},
		{"ID.Bytes", Pass{Receiver}},
		{"ID", IDType{Scheme: XID, Ordered: true}},
		{on("ID", "Time Machine Pid Counter"), Decode{Receiver}},
	}},
	{paths("github.com/bwmarrin/snowflake"), []Row{
		{"Node.Generate", newSnowflake},
		{"Node.Generate", Draws{Receiver}},
		{"NewNode", Node},
		{spelled("Parse*", "Int64 String Base2 Base32 Base36 Base58 Base64 Bytes IntBytes"), Parse{Arg: 0}},
		{on("ID", "Int64 Base2 Base32 Base36 Base58 Base64 Bytes IntBytes"), Pass{Receiver}},
		{"ID", IDType{Scheme: Snowflake, Ordered: true}},
		{on("ID", "Time Node Step"), Decode{Receiver}},
	}},
	{paths("github.com/sony/sonyflake"), []Row{
		{"Sonyflake.NextID", newSnowflake},
		{"Sonyflake.NextID", Draws{Receiver}},
		{"New NewSonyflake", Node},
		{"Decompose ElapsedTime SequenceNumber MachineID", Decode{0}},
	}},
	{paths("github.com/sony/sonyflake/v2"), []Row{
		{"Sonyflake.NextID", newSnowflake},
		{"Sonyflake.NextID", Draws{Receiver}},
		{"New", Node},
		{on("Sonyflake", "Decompose ToTime"), Decode{0}},
	}},
	{paths("go.mongodb.org/mongo-driver/bson/primitive go.mongodb.org/mongo-driver/v2/bson"), []Row{
		{"NewObjectID NewObjectIDFromTimestamp", newObjectID},
		{"ObjectIDFromHex", Parse{Arg: 0}},
		{"ObjectID.Hex", Pass{Receiver}},
		{"ObjectID", IDType{Scheme: ObjectID, Ordered: true}},
		{"ObjectID.Timestamp", Decode{Receiver}},
	}},
	// NewObjectIdWithTime, unlike its twin above, leaves the rest of the ID zero.
	{paths("gopkg.in/mgo.v2/bson github.com/globalsign/mgo/bson"), []Row{
		{"NewObjectId", newObjectID},
		{"ObjectIdHex", Parse{Arg: 0, Panics: true}},
		{"ObjectId.Hex", Pass{Receiver}},
		{"ObjectId", IDType{Scheme: ObjectID, Ordered: true}},
		{on("ObjectId", "Time Machine Pid Counter"), Decode{Receiver}},
	}},
}

var otherIDLibraries = []Library{
	{paths("github.com/ThreeDotsLabs/watermill"), []Row{
		{"NewUUID NewShortUUID", randomUUID},
		{"NewULID", secureULID},
	}},
	// A hash of the host, the process, the clock, a counter and six random characters.
	{paths("github.com/gogf/gf/v2/util/guid"), []Row{
		{"S", Mint{Scheme: Compound, Guessable: true}},
	}},
	{paths("github.com/gogf/gf/v2/util/grand"), []Row{
		{"S Str B N Intn Digits Letters", Random{}},
	}},
	{paths("github.com/zeromicro/go-zero/core/stringx"), []Row{
		{"RandId", Mint{Scheme: NanoID}},
		{"Rand Randn", Random{}},
	}},
	{paths("github.com/pocketbase/pocketbase/core"), []Row{
		{"GenerateDefaultRandomId", Mint{Scheme: NanoID, Guessable: true}}, // from math/rand
	}},
	{paths("github.com/pocketbase/pocketbase/tools/security"), []Row{
		{"RandomString RandomStringWithAlphabet RandomStringByRegex PseudorandomString PseudorandomStringWithAlphabet", Random{}},
	}},
	{paths("github.com/hashicorp/go-secure-stdlib/base62"), []Row{
		{"Random MustRandom RandomWithReader", Random{}},
	}},
	{paths("github.com/dchest/uniuri"), []Row{
		{"New NewLen NewLenChars NewLenCharsBytes", Random{}},
	}},
	{paths("k8s.io/apimachinery/pkg/util/rand"), []Row{
		{"String Int Intn IntnRange Int63nRange", Random{}},
	}},
}
