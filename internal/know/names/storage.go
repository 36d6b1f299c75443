package names

// What says that a value is stored.
var (
	Persists = vocabulary("save insert upsert persist store")                                  // of a function, whoever has it
	Keeps    = vocabulary("insert upsert put exec")                                            // of a function that hands its arguments to a database or an object store
	Storage  = vocabulary("store* storage repo* db database dao datastore queries querier tx") // of a type or package
)
