//go:build ignore

// Generate does what the command "ent generate" does, without requiring that command's libraries.
package main

import (
	"log"

	"entgo.io/ent/entc"
	"entgo.io/ent/entc/gen"
)

func main() {
	config := &gen.Config{Target: "ent", Package: "example.com/shop/ent"}
	if err := entc.Generate("github.com/idlint/idlint/testdata/peers/entschema", config); err != nil {
		log.Fatal(err)
	}
}
