package catalog

var (
	randomUUID = Mint{Scheme: UUID}
	// Versions 1 and 2 are a time, a host and a counter, but begin with the time's low bits.
	hostUUID = Mint{Scheme: UUID, Guessable: true}
	uuidV6   = Mint{Scheme: UUID, Ordered: true, Guessable: true}
	uuidV7   = Mint{Scheme: UUID, Ordered: true}
)

// gofrs gives a function of gofrs/uuid with the methods of the same name.
func gofrs(name string) string { return name + " " + on("Gen Generator", name) }

// Version and Variant are no Decode: code reads them to check a UUID, not to get data out of it.
var uuidLibraries = []Library{
	{paths("uuid"), []Row{
		{"New NewV4", randomUUID},
		{"NewV7", uuidV7},
		{"Parse MustParse", Parse{Arg: 0}},
		{"UUID", IDType{Scheme: UUID}},
	}},
	{paths("github.com/google/uuid github.com/pborman/uuid"), []Row{
		{"New NewRandom", randomUUID},
		{"NewUUID NewDCESecurity NewDCEPerson NewDCEGroup", hostUUID},
		{"Parse ParseBytes", Parse{Arg: 0}},
		{"UUID.URN", Pass{Receiver}},
		{"UUID", IDType{Scheme: UUID}},
		{on("UUID", "Time NodeID ClockSequence Domain"), Decode{Receiver}},
	}},
	{paths("github.com/google/uuid"), []Row{
		{"NewString NewRandomFromReader", randomUUID},
		{"NewRandomFromReader NewV7FromReader", Draws{0}},
		{"NewV6", uuidV6},
		{"NewV7 NewV7FromReader", uuidV7},
		{"MustParse FromBytes", Parse{Arg: 0}},
		{"Must", Pass{0}},
		{"NullUUID", IDType{Scheme: UUID}},
		{"UUID.ID", Decode{Receiver}},
	}},
	{paths("github.com/pborman/uuid"), []Row{
		{"UUID.Array Array.UUID", Pass{Receiver}},
		{"Array", IDType{Scheme: UUID}},
		{"UUID.Id", Decode{Receiver}},
	}},
	{paths("github.com/gofrs/uuid github.com/gofrs/uuid/v5 github.com/satori/go.uuid"), []Row{
		{"FromString FromStringOrNil FromBytes FromBytesOrNil", Parse{Arg: 0}},
		{"Must", Pass{0}},
		{"UUID.Bytes", Pass{Receiver}},
		{"UUID NullUUID", IDType{Scheme: UUID}},
	}},
	{paths("github.com/gofrs/uuid github.com/gofrs/uuid/v5"), []Row{
		{gofrs("NewV1"), hostUUID},
		{gofrs("NewV4"), randomUUID},
		{gofrs("NewV6"), uuidV6},
		{gofrs("NewV7"), uuidV7},
		{"UUID.Parse", Parse{Arg: 0}},
		{"TimestampFromV1 TimestampFromV6", Decode{0}},
	}},
	{paths("github.com/gofrs/uuid/v5"), []Row{
		{gofrs("NewV1AtTime"), hostUUID},
		{gofrs("NewV6AtTime"), uuidV6},
		{gofrs("NewV7AtTime"), uuidV7},
		{"TimestampFromV7", Decode{0}},
	}},
	{paths("github.com/satori/go.uuid"), []Row{
		{"NewV1 NewV2 " + on("Generator", "NewV1 NewV2"), hostUUID},
		{"NewV4 Generator.NewV4", randomUUID},
	}},
	{paths("github.com/nu7hatch/gouuid"), []Row{
		{"NewV4", randomUUID},
		{"Parse ParseHex", Parse{Arg: 0}},
		{"UUID", IDType{Scheme: UUID}},
	}},
	{paths("github.com/hashicorp/go-uuid"), []Row{
		{"GenerateUUID GenerateUUIDWithReader", randomUUID},
		{"GenerateUUIDWithReader", Draws{0}},
		{"ParseUUID FormatUUID", Parse{Arg: 0}},
		{"GenerateRandomBytes GenerateRandomBytesWithReader", Random{}},
	}},
	// MinTimeUUID and MaxTimeUUID are bounds for range queries, the same on each call.
	{paths("github.com/gocql/gocql github.com/apache/cassandra-gocql-driver/v2"), []Row{
		{"RandomUUID MustRandomUUID", randomUUID},
		{"TimeUUID UUIDFromTime", hostUUID},
		{"ParseUUID UUIDFromBytes", Parse{Arg: 0}},
		{"UUID.Bytes", Pass{Receiver}},
		{"UUID", IDType{Scheme: UUID}},
		{on("UUID", "Time Timestamp Node Clock"), Decode{Receiver}},
	}},
	{paths("github.com/jackc/pgx/v5/pgtype"), []Row{
		{"UUID", IDType{Scheme: UUID}},
	}},
	{paths("github.com/aws/smithy-go/rand"), []Row{
		{"UUID.GetUUID UUID.GetBytes UUIDIdempotencyToken.GetIdempotencyToken", randomUUID},
		{"Int63n CryptoRandInt63n", Random{}},
	}},
	{paths("github.com/zeromicro/go-zero/core/utils"), []Row{
		{"NewUuid", randomUUID},
	}},
	{paths("github.com/ssoready/prettyuuid"), []Row{
		{"NewFormat MustNewFormat", Parse{Arg: 0, Prefixed: true}},
		{"Format.Format", Print{}},
	}},
	{paths("k8s.io/apimachinery/pkg/util/uuid"), []Row{
		{"NewUUID", randomUUID},
	}},
	{paths("k8s.io/apimachinery/pkg/types"), []Row{
		{"UID", IDType{Scheme: UUID}},
	}},
	{paths("go.gearno.de/crypto/uuid"), []Row{
		{"NewV4 MustNewV4", randomUUID},
		{"NewV7 MustNewV7", uuidV7},
		{"Parse ParseBytes FromBytes", Parse{Arg: 0}},
		{"UUID", IDType{Scheme: UUID}},
		{"UUID.Timestamp", Decode{Receiver}},
	}},
	{paths(`github.com/renstrom/shortuuid github.com/lithammer/shortuuid
		github.com/lithammer/shortuuid/v3 github.com/lithammer/shortuuid/v4`), []Row{
		{"New NewWithEncoder NewWithAlphabet", randomUUID},
		{"NewWithNamespace", Mint{Scheme: UUID, When: IfEmpty, Arg: 0}},
		{"Encoder.Encode", Pass{0}},
		{"Encoder.Decode", Parse{Arg: 0}},
	}},
}
