package names

// What says that a value is stored.
var (
	Persists = vocabulary("save insert upsert persist store")                                  // of a function, whoever has it
	Storage  = vocabulary("store* storage repo* db database dao datastore queries querier tx") // of a type or package
)
