package peers

import "github.com/idlint/idlint/ids"

type (
	user     struct{}
	bare     struct{}
	account  struct{}
	snapshot struct{}
)

func (user) Prefix() string           { return "usr" }
func (bare) Prefix() string           { return "" }
func (account) Prefix() string        { return "billing_account" }
func (account) AcceptLegacyHex() bool { return true }
func (snapshot) Prefix() string       { return "snapshot" }

type userID = ids.TypeID[user]

type (
	inUUID  struct{}
	inBytes struct{}
)

func (inUUID) Prefix() string  { return "usr" }
func (inUUID) StoreAsUUID()    {}
func (inBytes) Prefix() string { return "evt" }
func (inBytes) StoreAsBytes()  {}
