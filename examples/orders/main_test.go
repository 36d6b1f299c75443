package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids/idstest"
	"github.com/idlint/idlint/ids/requestid"
)

var recordID = regexp.MustCompile(`(org|cred|ord)_[0-9a-z]{26}`)

type client struct {
	t       *testing.T
	handler http.Handler
	log     *strings.Builder
}

func newClient(t *testing.T) client {
	t.Helper()
	log := new(strings.Builder)
	handler, err := newHandler(idstest.NewGenerator(1), "eu1", slog.NewTextHandler(log, nil))
	if err != nil {
		t.Fatal(err)
	}
	return client{t, handler, log}
}

// send makes a request, and fails unless the answer has the status, contains want
// and shows no record ID.
func (c client) send(key, route, body string, status int, want string) *httptest.ResponseRecorder {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, response := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+key)
	c.handler.ServeHTTP(response, request)
	answer := fmt.Sprint(response.Header(), response.Body)
	if response.Code != status || !strings.Contains(answer, want) || recordID.MatchString(answer) {
		c.t.Fatalf("%s %s: %d %s\nwant %d with %s and no record ID", route, body, response.Code, answer, status, want)
	}
	return response
}

// signUp returns the API key of a new organisation, which must get the slug.
func (c client) signUp(body, slug string) string {
	c.t.Helper()
	var created struct{ APIKey string }
	response := c.send("", "POST /orgs", body, http.StatusCreated, "Location:[/orgs/"+slug+"]")
	if err := json.Unmarshal(response.Body.Bytes(), &created); err != nil {
		c.t.Fatal(err)
	}
	return created.APIKey
}

const anvils = `{"reference": "po-2", "item": "anvil", "quantity": 2}`

func TestLinksSurviveARename(t *testing.T) {
	c := newClient(t)
	key := c.signUp(`{"name": "Acme Corp"}`, "acme-corp")
	placed := c.send(key, "POST /orgs/acme-corp/orders", anvils, http.StatusCreated, `"url":"/orgs/acme-corp/orders/po-2"`)
	c.send(key, "PATCH /orgs/acme-corp", `{"name": "Apex"}`, http.StatusOK, `"name":"Apex"`)
	c.send(key, "GET /orgs/acme-corp", "", http.StatusOK, `{"slug":"acme-corp","name":"Apex","url":"/orgs/acme-corp"}`)
	c.send(key, "GET "+placed.Header().Get("Location"), "", http.StatusOK, `"item":"anvil"`)
}

func TestSlugsAreUniqueAndValid(t *testing.T) {
	c := newClient(t)
	c.signUp(`{"name": "Café Zoë"}`, "cafe-zoe")
	c.signUp(`{"name": "Cafe Zoe"}`, "cafe-zoe-1")
	c.signUp(`{"name": "Cafe Zoe", "slug": "zoes"}`, "zoes")
	c.send("", "POST /orgs", `{"name": "Z", "slug": "zoes"}`, http.StatusConflict, "slug already exists")
	c.send("", "POST /orgs", `{"name": "Z", "slug": "shop"}`, http.StatusBadRequest, "slug is reserved")
	c.send("", "POST /orgs", `{"name": " "}`, http.StatusBadRequest, "name is empty")
	c.send("", "POST /orgs", `{"name"`, http.StatusBadRequest, "invalid request")
}

func TestOrdersBelongToOneOrganization(t *testing.T) {
	c := newClient(t)
	acme, apex := c.signUp(`{"name": "Acme"}`, "acme"), c.signUp(`{"name": "Apex"}`, "apex")
	c.send(acme, "POST /orgs/acme/orders", anvils, http.StatusCreated, "po-2")
	c.send(acme, "POST /orgs/acme/orders", anvils, http.StatusConflict, "order already exists")
	c.send(apex, "GET /orgs/apex/orders/po-2", "", http.StatusNotFound, "order not found")
	c.send(apex, "POST /orgs/apex/orders", anvils, http.StatusCreated, "po-2")
	for _, key := range []string{apex, "", "shop_live_" + strings.Repeat("0", 43)} {
		c.send(key, "GET /orgs/acme/orders", "", http.StatusUnauthorized, "no valid API key")
		c.send(key, "GET /orgs/nobody/orders", "", http.StatusUnauthorized, "no valid API key")
	}
}

func TestOrdersAreListedOldestFirst(t *testing.T) {
	c := newClient(t)
	key := c.signUp(`{"name": "Acme"}`, "acme")
	c.send(key, "POST /orgs/acme/orders", anvils, http.StatusCreated, "po-2")
	c.send(key, "POST /orgs/acme/orders", `{"reference": "po-1", "item": "rope", "quantity": 1}`, http.StatusCreated, "po-1")
	c.send(key, "POST /orgs/acme/orders", `{"reference": "a/b", "item": "rope", "quantity": 1}`, http.StatusBadRequest, "reference must")
	c.send(key, "GET /orgs/acme/orders", "", http.StatusOK, `/orders/po-2"},{"reference":"po-1"`)
}

func TestRequestIDsLinkAnswersToTheLog(t *testing.T) {
	c := newClient(t)
	key := c.signUp(`{"name": "Acme"}`, "acme")
	placed := c.send(key, "POST /orgs/acme/orders", anvils, http.StatusCreated, "req_eu1-")
	line := regexp.MustCompile(`orderId=ord_\w+ requestId=` + placed.Header().Get(requestid.Header))
	if log := c.log.String(); !line.MatchString(log) || strings.Contains(log, key) {
		t.Errorf("want a line like %v, and no API key, in\n%s", line, log)
	}

	refused := c.send(key, "POST /orgs/acme/orders", anvils, http.StatusConflict, "req_eu1-")
	if want := `"requestId":"` + refused.Header().Get(requestid.Header) + `"`; !strings.Contains(refused.Body.String(), want) {
		t.Errorf("want %s in %s", want, refused.Body)
	}
}
