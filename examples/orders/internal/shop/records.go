package shop

import "github.com/idlint/idlint/ids"

// Each entity declares its prefix and scheme once, here.
type (
	organization struct{}
	credential   struct{}
	order        struct{}

	// OrganizationID is the record ID of an [Organization].
	OrganizationID = ids.TypeID[organization]
	// CredentialID is the record ID of a [Credential].
	CredentialID = ids.TypeID[credential]
	// OrderID is the record ID of an [Order].
	OrderID = ids.TypeID[order]
)

func (organization) Prefix() string { return "org" }
func (credential) Prefix() string   { return "cred" }
func (order) Prefix() string        { return "ord" }

// An Organization places orders. Its public key is Slug, which outlives any Name.
type Organization struct {
	ID   OrganizationID
	Slug string
	Name string
}

// A Credential records an API key that was issued, without the key itself.
type Credential struct {
	ID             CredentialID
	OrganizationID OrganizationID
	KeyHash        string
}

// An Order has the public key Reference, which its organisation chooses and which
// is unique only within that organisation.
type Order struct {
	ID             OrderID
	OrganizationID OrganizationID
	Reference      string
	Item           string
	Quantity       int
}
