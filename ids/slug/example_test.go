package slug_test

import (
	"context"
	"fmt"

	"github.com/idlint/idlint/ids/idstest"
	"github.com/idlint/idlint/ids/slug"
)

func ExampleRules_Validate() {
	rules := slug.Rules{Reserved: []string{"pricing"}}
	fmt.Println(rules.Validate("acme-corp"))
	fmt.Println(rules.Validate("pricing"))
	// Output:
	// <nil>
	// slug is reserved
}

func ExampleRules_Suggest() {
	var rules slug.Rules
	gen := idstest.NewGenerator(1)
	for _, name := range []string{"Acme Corp", "123 Industries", "Ромашка", "New Corp"} {
		fmt.Println(rules.Suggest(gen, name))
	}
	// Output:
	// acme-corp <nil>
	// x123-industries <nil>
	// romashka <nil>
	// new-corp-6ae6 <nil>
}

func ExampleRules_FindAvailable() {
	var rules slug.Rules
	stored := map[string]bool{"acme-corp": true, "acme-corp-1": true}
	fmt.Println(rules.FindAvailable(context.Background(), "acme-corp", func(_ context.Context, slug string) (bool, error) {
		return stored[slug], nil
	}))
	// Output: acme-corp-2 <nil>
}
