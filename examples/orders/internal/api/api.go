// Package api serves a shop over HTTP. Routes, links and JSON hold public keys only.
package api

import (
	"log/slog"
	"net/http"
	"strings"

	"github.com/idlint/idlint/examples/orders/internal/shop"
)

type server struct {
	shop   *shop.Shop
	logger *slog.Logger
}

// New returns the routes of the service.
func New(sh *shop.Shop, logger *slog.Logger) http.Handler {
	s := &server{sh, logger}
	mux := http.NewServeMux()
	mux.Handle("POST /orgs", s.handle(s.signUp))
	mux.Handle("GET /orgs/{slug}", s.authorized(s.showOrganization))
	mux.Handle("PATCH /orgs/{slug}", s.authorized(s.rename))
	mux.Handle("POST /orgs/{slug}/orders", s.authorized(s.placeOrder))
	mux.Handle("GET /orgs/{slug}/orders", s.authorized(s.listOrders))
	mux.Handle("GET /orgs/{slug}/orders/{reference}", s.authorized(s.showOrder))
	return mux
}

// authorized resolves the slug at the boundary, so that next works with the record.
func (s *server) authorized(next func(http.ResponseWriter, *http.Request, shop.Organization) error) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		org, err := s.shop.Authorize(r.PathValue("slug"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		if err != nil {
			w.Header().Set("WWW-Authenticate", "Bearer")
			return err
		}
		return next(w, r, org)
	})
}

type organizationView struct {
	Slug   string `json:"slug"`
	Name   string `json:"name"`
	URL    string `json:"url"`
	APIKey string `json:"apiKey,omitempty"` // only in the answer to signing up
}

func viewOrganization(org shop.Organization) organizationView {
	return organizationView{Slug: org.Slug, Name: org.Name, URL: "/orgs/" + org.Slug}
}

type orderView struct {
	Reference string `json:"reference"`
	Item      string `json:"item"`
	Quantity  int    `json:"quantity"`
	URL       string `json:"url"`
}

func viewOrder(org shop.Organization, order shop.Order) orderView {
	return orderView{order.Reference, order.Item, order.Quantity, "/orgs/" + org.Slug + "/orders/" + order.Reference}
}

func (s *server) signUp(w http.ResponseWriter, r *http.Request) error {
	var in struct{ Name, Slug string }
	if err := readJSON(w, r, &in); err != nil {
		return err
	}
	org, key, err := s.shop.SignUp(r.Context(), in.Name, in.Slug)
	if err != nil {
		return err
	}
	view := viewOrganization(org)
	view.APIKey = key.Reveal()
	w.Header().Set("Location", view.URL)
	s.writeJSON(w, r, http.StatusCreated, view)
	return nil
}

func (s *server) showOrganization(w http.ResponseWriter, r *http.Request, org shop.Organization) error {
	s.writeJSON(w, r, http.StatusOK, viewOrganization(org))
	return nil
}

func (s *server) rename(w http.ResponseWriter, r *http.Request, org shop.Organization) error {
	var in struct{ Name string }
	if err := readJSON(w, r, &in); err != nil {
		return err
	}
	org, err := s.shop.Rename(org, in.Name)
	if err != nil {
		return err
	}
	return s.showOrganization(w, r, org)
}

func (s *server) placeOrder(w http.ResponseWriter, r *http.Request, org shop.Organization) error {
	var in struct {
		Reference, Item string
		Quantity        int
	}
	if err := readJSON(w, r, &in); err != nil {
		return err
	}
	order, err := s.shop.Place(r.Context(), org, in.Reference, in.Item, in.Quantity)
	if err != nil {
		return err
	}
	view := viewOrder(org, order)
	w.Header().Set("Location", view.URL)
	s.writeJSON(w, r, http.StatusCreated, view)
	return nil
}

func (s *server) listOrders(w http.ResponseWriter, r *http.Request, org shop.Organization) error {
	views := []orderView{}
	for _, order := range s.shop.Orders(org) {
		views = append(views, viewOrder(org, order))
	}
	s.writeJSON(w, r, http.StatusOK, views)
	return nil
}

func (s *server) showOrder(w http.ResponseWriter, r *http.Request, org shop.Organization) error {
	order, err := s.shop.Order(org, r.PathValue("reference"))
	if err != nil {
		return err
	}
	s.writeJSON(w, r, http.StatusOK, viewOrder(org, order))
	return nil
}
