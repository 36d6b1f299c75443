package apikey_test

import (
	"fmt"
	"log"

	"github.com/idlint/idlint/ids/apikey"
	"github.com/idlint/idlint/ids/idstest"
)

func Example() {
	key, err := apikey.New(idstest.NewGenerator(1), "acme", apikey.Live)
	if err != nil {
		log.Fatal(err)
	}
	shownOnce, stored := key.Reveal(), key.Hash()
	fmt.Println(shownOnce)

	presented, err := apikey.Parse("acme", shownOnce)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(presented, presented.Hash() == stored)
	// Output:
	// acme_live_iiw1H3lRmyFreIO9XhCkbxgqo75Bb7CZCUqsSo8GpED
	// acme_live_[redacted] true
}
