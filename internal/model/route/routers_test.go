package route_test

// A router is how Go spells the use of one library. In each snippet, R is a router or group,
// P a quoted path, H an http.Handler, G a new group's variable, and BODY the statements that fill it.
type router struct {
	imports string
	param   string
	make    string
	route   string
	groups  []string
	group   string // the type of G, if a function of another package is to fill some
	// bare says that a group's prefix may lack its slash, and glued that none is then put in.
	bare, glued bool
	// forward hands a handler all requests below the path P, without a wildcard.
	forward []string
	// mount puts a router of the same library, H, under P. With nests, its groups are mounts too.
	mount   string
	nests   bool
	handler string // R as an http.Handler
}

var routers = []router{
	{
		param: "{id}", make: `http.NewServeMux()`, route: `R.Handle("GET "+P, H)`, handler: `R`,
		forward: []string{`R.Handle(P+"/", H)`, `R.HandleFunc(P+"/{rest...}", H.ServeHTTP)`},
	},
	{
		imports: `"github.com/go-chi/chi/v5"`, param: "{id}", make: `chi.NewRouter()`, group: "chi.Router", route: `R.With().Method("GET", P, H)`, handler: `R`,
		groups:  []string{`R.Route(P, func(G chi.Router) { BODY })`, `R.Group(func(r chi.Router) { r.Route(P, func(G chi.Router) { BODY }) })`},
		forward: []string{`R.Handle(P+"/*", H)`}, mount: `R.Mount(P, H)`, nests: true,
	},
	{
		imports: `"github.com/gorilla/mux"`, param: "{id}", make: `mux.NewRouter()`, group: "*mux.Router", route: `R.Methods("GET").Path(P).Handler(H)`, handler: `R`,
		groups:  []string{`G := R.PathPrefix(P).Subrouter(); BODY`, `G := R.NewRoute().Subrouter().PathPrefix(P).Methods("GET").Subrouter(); BODY`},
		forward: []string{`R.PathPrefix(P).Handler(H)`, `R.PathPrefix(P+"/").HandlerFunc(H.ServeHTTP)`, `R.Handle(P+"/{rest:.*}", H)`},
	},
	{
		imports: `"github.com/gin-gonic/gin"`, param: ":id", make: `gin.New()`, group: "gin.IRouter", route: `R.GET(P, gin.WrapH(H))`, handler: `R`,
		groups: []string{`G := R.Group(P); BODY`, `G := R.Group(P + "/").Group(""); BODY`}, bare: true,
		forward: []string{`R.Any(P+"/*rest", gin.WrapH(H))`},
	},
	{
		imports: `"github.com/labstack/echo/v4"`, param: ":id", make: `echo.New()`, group: "*echo.Group", route: `R.GET(P, echo.WrapHandler(H))`, handler: `R`,
		groups: []string{`G := R.Group(P); BODY`}, bare: true, glued: true,
		forward: []string{`R.Any(P+"/*", echo.WrapHandler(H))`},
	},
	{
		imports: `"github.com/gofiber/fiber/v2"; "github.com/gofiber/fiber/v2/middleware/adaptor"`,
		param:   ":id", make: `fiber.New()`, group: "fiber.Router", route: `R.Get(P, adaptor.HTTPHandler(H))`, handler: `adaptor.FiberApp(R)`,
		groups: []string{
			`G := R.Group(P); BODY`, `R.Route(P, func(G fiber.Router) { BODY })`,
			`G := R.Use("/other", func(c *fiber.Ctx) error { return c.Next() }).Group(P); BODY`, `G := fiber.New(); BODY; R.Mount(P, G)`,
		},
	},
	{
		imports: `"github.com/uptrace/bunrouter"`, param: ":id", make: `bunrouter.New()`, group: "*bunrouter.Group", route: `R.GET(P, bunrouter.HTTPHandler(H))`, handler: `R`,
		groups:  []string{`G := R.NewGroup(P); BODY`, `R.WithGroup(P, func(G *bunrouter.Group) { BODY })`},
		forward: []string{`R.GET(P+"/*rest", bunrouter.HTTPHandler(H))`},
	},
	{
		imports: `"github.com/dimfeld/httptreemux/v5"`, param: ":id", make: `httptreemux.NewContextMux()`, route: `R.GET(P, H.ServeHTTP)`, handler: `top(R)`,
		groups: []string{`G := R.NewGroup(P); BODY`},
	},
	{
		imports: `"gopkg.in/macaron.v1"`, param: ":id", make: `macaron.New()`, group: "*macaron.Macaron", route: `R.Get(P, H.ServeHTTP)`, handler: `R`,
		groups: []string{`G := R; R.Group(P, func() { BODY })`}, bare: true, glued: true,
		forward: []string{`R.Any(P+"/*", H.ServeHTTP)`},
	},
	{
		imports: `"github.com/flamego/flamego"`, param: "{id}", make: `flamego.New()`, group: "*flamego.Flame", route: `R.Get(P, H.ServeHTTP)`, handler: `R`,
		groups: []string{`G := R; R.Group(P, func() { BODY })`}, bare: true, glued: true,
	},
	{
		imports: `kratos "github.com/go-kratos/kratos/v2/transport/http"`, param: "{id}", make: `kratos.NewServer()`, handler: `R`,
		route:   `R.Route("/").GET(P, func(c kratos.Context) error { H.ServeHTTP(c.Response(), c.Request()); return nil })`,
		groups:  []string{`G := kratos.NewServer(kratos.Timeout(0), kratos.PathPrefix(AT)); BODY; R.HandlePrefix(P, G)`},
		forward: []string{`R.HandlePrefix(P, H)`},
	},
	{
		imports: `"github.com/go-fuego/fuego"`, param: "{id}", make: `fuego.NewServer(fuego.WithoutLogger())`, route: `fuego.GetStd(R, P, H.ServeHTTP)`, handler: `R.Mux`,
		groups: []string{`G := fuego.Group(R, P); BODY`}, bare: true, glued: true,
		forward: []string{`fuego.AllStd(R, P+"/", H.ServeHTTP)`},
	},
	{
		imports: `pocketbase "github.com/pocketbase/pocketbase/tools/router"`, param: "{id}", make: `pocketbase.NewRouter(event)`, handler: `built(R.BuildMux())`,
		route:  `R.GET(P, func(e *pocketbase.Event) error { H.ServeHTTP(e.Response, e.Request); return nil })`,
		groups: []string{`G := R.Group(P); BODY`}, bare: true, glued: true,
	},
}

// helpers are in each package of the program.
const helpers = `
var _ = adaptor.FiberApp

type answer int

func (a answer) ServeHTTP(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "route ", int(a)) }

func logged(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { h.ServeHTTP(w, r) })
}

// top is for a router that matches the request line, which StripPrefix leaves as it is.
func top(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { r.RequestURI = r.URL.Path; h.ServeHTTP(w, r) })
}

func built(h http.Handler, _ error) http.Handler { return h }

func event(w http.ResponseWriter, r *http.Request) (*pocketbase.Event, pocketbase.EventCleanupFunc) {
	return &pocketbase.Event{Response: w, Request: r}, nil
}
`

// harness asks the trees for the paths on its input, and prints what answers. It opens no socket.
const harness = `
func main() {
	gin.SetMode(gin.ReleaseMode)
	all := trees()
	var tree int
	var path string
	for {
		if _, err := fmt.Scan(&tree, &path); err != nil {
			return
		}
		response := httptest.NewRecorder()
		all[tree].ServeHTTP(response, httptest.NewRequest("GET", path, nil))
		fmt.Printf("answer %q\n", response.Body)
	}
}
`
