// Package invoice keeps the books.
package invoice

import "github.com/google/uuid"

type Invoice struct {
	ID    string
	Cents int
}

type Book struct {
	currency string
}

func NewBook(currency string) *Book {
	return &Book{currency: currency}
}

func (b *Book) Issue(cents int) Invoice {
	return Invoice{ID: uuid.NewString(), Cents: cents}
}

func (b *Book) Reissue(old Invoice) Invoice {
	return Invoice{ID: uuid.NewString(), Cents: old.Cents}
}
