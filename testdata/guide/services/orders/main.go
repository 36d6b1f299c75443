// Orders takes orders over HTTP.
package main

import (
	"fmt"
	"log"
	"net/http"

	"example.com/shop/internal/ids"
)

type Order struct {
	ID string
}

type server struct {
	gen ids.Generator
}

func (s server) place(w http.ResponseWriter, _ *http.Request) {
	order := Order{ID: s.gen.NewID()}
	log.Print("placed ", order.ID)
	w.WriteHeader(http.StatusCreated)
}

func (s server) show(w http.ResponseWriter, _ *http.Request) {
	_, _ = fmt.Fprintln(w, "on its way")
}

func main() {
	s := server{gen: ids.NewGenerator()}
	http.HandleFunc("POST /orders", s.place)
	http.HandleFunc("GET /orders/{id}", s.show)
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}
