// Package accounts follows the standard, so its rules are at error.
package accounts

import (
	"net/http"

	"github.com/idlint/idlint/examples/fleet/platform/kinds"
	"github.com/idlint/idlint/ids"
)

// A User has an ID for the database and a handle for URLs.
type User struct {
	ID     kinds.UserID
	Handle string
}

// SignUp makes a user with an ID from the generator that it is given.
func SignUp(gen ids.Generator, handle string) (User, error) {
	id, err := ids.New[kinds.UserID](gen)
	return User{ID: id, Handle: handle}, err
}

// Routes registers the service's pages.
func Routes(mux *http.ServeMux, profile http.Handler) {
	mux.Handle("GET /users/{handle}", profile)
	mux.Handle("GET /admin/users/{id}", profile)
}
