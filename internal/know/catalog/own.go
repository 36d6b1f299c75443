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
	}},
	{paths(Generator + "/requestid"), []Row{
		{"ID FromContext Source.New", RequestID{}},
		{"Parse", Parse{Arg: 0}},
		{"Source.Middleware", CheckInbound{}},
	}},
}

// StoreAsUUID is the method by which an entity of the generator has its IDs stored as UUIDs.
const StoreAsUUID = "StoreAsUUID"
