package main

import (
	"fmt"
	"net/http"

	"example.com/billing/billing"
)

func main() {
	billing.Routes(http.DefaultServeMux)
	fmt.Println(billing.NewLedger("EUR").Issue().ID)
}
