package peers

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	"github.com/go-playground/validator/v10"
	"github.com/labstack/echo/v4"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/testdata/peers/kinds"
)

const (
	otherEntity = "ord_01h2xcejqtf2nbrexx3vqjhp41"
	goodBody    = `{"owner":"` + sampleTypeID + `"}`
)

func post(handler http.Handler, target, body string) (int, string) {
	request, response := httptest.NewRequest(http.MethodPost, target, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	handler.ServeHTTP(response, request)
	return response.Code, response.Body.String()
}

// checkBinding wants a handler of POST /users/ID?after=ID that answers with those two IDs and the body's owner.
func checkBinding(t *testing.T, handler http.Handler) {
	t.Helper()
	const path, cursor = "/users/" + sampleTypeID, "usr_7zzzzzzzzzzzzzzzzzzzzzzzzz"
	for target, want := range map[string]string{
		path:                      sampleTypeID + ",," + sampleTypeID,
		path + "?after=" + cursor: sampleTypeID + "," + cursor + "," + sampleTypeID,
	} {
		if code, got := post(handler, target, goodBody); code != http.StatusOK || !strings.Contains(got, want) {
			t.Errorf("%s: %d %s, want %s", target, code, got, want)
		}
	}
	for _, bad := range []struct{ target, body string }{
		{"/users/" + otherEntity, goodBody},
		{"/users/7", goodBody},
		{path + "?after=" + otherEntity, goodBody},
		{path, `{}`},
		{path, `{"owner":null}`},
		{path, `{"owner":""}`},
		{path, `{"owner":"` + otherEntity + `"}`},
	} {
		if code, got := post(handler, bad.target, bad.body); code != http.StatusBadRequest && code != http.StatusUnprocessableEntity {
			t.Errorf("%+v: %d %s, want it refused", bad, code, got)
		}
	}
}

func join[T ids.ID[T]](a, b, c T) string { return a.String() + "," + b.String() + "," + c.String() }

func ginHandler[UserID ids.ID[UserID]]() http.Handler {
	gin.SetMode(gin.TestMode)
	router := gin.New()
	router.POST("/users/:id", func(c *gin.Context) {
		var path struct {
			ID UserID `uri:"id" binding:"required"`
		}
		var query struct {
			After UserID `form:"after"`
		}
		var body struct {
			Owner UserID `json:"owner" binding:"required"`
		}
		if c.BindUri(&path) == nil && c.BindQuery(&query) == nil && c.BindJSON(&body) == nil {
			c.String(http.StatusOK, join(path.ID, query.After, body.Owner))
		}
	})
	return router
}

// unaided is an ID as validators before 10.30.2 see it, which do not ask for ValidatorValue.
type unaided struct{ UserID }

func (unaided) ValidatorValue() {}

func TestGin(t *testing.T) {
	checkBinding(t, ginHandler[UserID]())
	checkBinding(t, ginHandler[kinds.UserID]())

	if code, _ := post(ginHandler[unaided](), "/users/"+sampleTypeID, `{}`); code != http.StatusOK {
		t.Errorf("with no set-up an older validator answers %d, so the docs need not give that", code)
	}
	defer func(old binding.StructValidator) { binding.Validator = old }(binding.Validator)
	binding.Validator = reflect.New(reflect.TypeOf(binding.Validator).Elem()).Interface().(binding.StructValidator)
	validator.WithRequiredStructEnabled()(binding.Validator.Engine().(*validator.Validate))
	checkBinding(t, ginHandler[unaided]())
}

func TestEcho(t *testing.T) {
	router := echo.New()
	router.Logger.SetOutput(io.Discard)
	router.POST("/users/:id", func(c echo.Context) error {
		var in struct {
			ID    UserID `param:"id"`
			After UserID `query:"after"`
			Owner UserID `json:"owner" validate:"required"`
		}
		if c.Bind(&in) != nil || new(echo.DefaultBinder).BindQueryParams(c, &in) != nil || validator.New().Struct(in) != nil {
			return echo.ErrBadRequest
		}
		return c.String(http.StatusOK, join(in.ID, in.After, in.Owner))
	})
	checkBinding(t, router)
}

type schemaOf[T ids.ID[T]] struct{}

func (schemaOf[T]) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Pattern: ids.Pattern[T]()}
}

func TestHuma(t *testing.T) {
	mux, config := http.NewServeMux(), huma.DefaultConfig("shop", "1")
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[UserID](), reflect.TypeFor[schemaOf[UserID]]())
	api := humago.New(mux, config)

	type Transfer struct {
		Owner    UserID   `json:"owner"`
		Witness  *UserID  `json:"witness,omitempty"`
		Watchers []UserID `json:"watchers,omitempty"`
	}
	type input struct {
		ID    UserID `path:"id"`
		After UserID `query:"after"`
		Body  Transfer
	}
	type output struct{ Body string }
	huma.Post(api, "/users/{id}", func(_ context.Context, in *input) (*output, error) {
		return &output{join(in.ID, in.After, in.Body.Owner)}, nil
	})
	checkBinding(t, mux)

	params := api.OpenAPI().Paths["/users/{id}"].Post.Parameters
	fields := config.Components.Schemas.Map()["Transfer"].Properties
	for i, schema := range []*huma.Schema{params[0].Schema, params[1].Schema, fields["owner"], fields["witness"], fields["watchers"].Items} {
		if schema.Type != huma.TypeString || schema.Pattern != `^usr_[0-7][0-9a-hjkmnp-tv-z]{25}$` {
			t.Errorf("schema %d is %s", i, marshal(t, schema))
		}
	}
}
