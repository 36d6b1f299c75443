# Every record has a TypeID, and no record ID leaves the server.
preset: [typeid, public-keys]

entities:
  Organization: {prefix: org, scheme: typeid}
  Credential: {prefix: cred, scheme: typeid}
  Order: {prefix: ord, scheme: typeid}

rules:
  noinlineuuid/inject: error
