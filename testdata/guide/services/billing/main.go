// Billing issues invoices.
package main

import (
	"fmt"

	"example.com/shop/services/billing/invoice"
)

func main() {
	book := invoice.NewBook("EUR")
	fmt.Println(book.Issue(1200))
}
