package catalog

// ownLibraries describe idlint's own generator. Its minter takes scheme and prefix from the ID's type.
var ownLibraries = []Library{
	{paths(Generator), []Row{
		{"New", Mint{Prefixed: true}},
		{"Parse", Parse{Arg: 0}},
		{"Must", Pass{0}},
		{"Generator", GeneratorType{}},
		{"TypeID", IDType{Scheme: TypeID, Ordered: true, Prefixed: true}},
		{"ULID", IDType{Scheme: ULID, Ordered: true, Guessable: true, Prefixed: true}},
		{"UUIDv7", IDType{Scheme: UUID, Ordered: true, Prefixed: true}},
		{"UUIDv4", IDType{Scheme: UUID, Prefixed: true}},
		{"Nanoid", IDType{Scheme: NanoID, Prefixed: true}},
		{"Compound", IDType{Scheme: Compound}},
		{"TypeID.UUID", Suffix{}},
		{"TypeID.Bytes ULID.Bytes UUIDv4.Bytes UUIDv7.Bytes", Pass{Receiver}},
		{"TypeID.Time ULID.Time UUIDv7.Time", Decode{Receiver}},
	}},
	{paths(Generator + "/requestid"), []Row{
		{"ID FromContext Source.New", RequestID{}},
		{"Parse Source.Parse", Parse{Arg: 0}},
		{"Source.Middleware", CheckInbound{}},
	}},
	{paths(Generator + "/requestid/grpcid"), []Row{{"UnaryServerInterceptor StreamServerInterceptor", CheckInbound{}}}},
	{paths(Generator + "/requestid/connectid " + Generator + "/requestid/connect2id"), []Row{{"ServerInterceptor", CheckInbound{}}}},
}

// StoreAsUUID is the method by which an entity of the generator has its IDs stored as UUIDs.
const StoreAsUUID = "StoreAsUUID"
