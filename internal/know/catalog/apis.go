package catalog

const (
	humaModule = "github.com/danielgtaylor/huma/v2"
	fuegoVerbs = "Get Post Put Patch Delete Options All "
)

var humaOperation = Route{Syntax: Braces, Template: 1, Field: "Path", Router: 0}

func humaAdapters(routers string) []string {
	return paths(spelled(humaModule+"/adapters/huma*", routers))
}

// Frameworks that describe an API, or whose routes are generated from a description.
var apiLibraries = []Library{
	{paths("github.com/emicklei/go-restful github.com/emicklei/go-restful/v3"), []Row{
		{"WebService RouteBuilder", RouterType{}},
		{on("WebService", commonUpperVerbs) + "RouteBuilder.Path", routeAt(Braces, 0)},
		{"WebService.Path", Route{Syntax: Braces, Template: 0, Router: Receiver, InPlace: true}},
		{"Request.PathParameter", PathParam{0}},
		{"Request.PathParameters", PathParam{None}},
		{on("Request", "QueryParameter QueryParameters BodyParameter"), QueryValue{}},
		{on("Response", "WriteEntity WriteAsJson WriteJson"), RespondJSON{0}},
		{on("Response", "WriteHeaderAndEntity WriteHeaderAndJson"), RespondJSON{1}},
		{"Request.HeaderParameter", GetHeader{0, Request}},
		{"Response.AddHeader", SetHeader{0, 1, Response}},
		{"Request.Attribute", Load{Key: 0}},
		{"Request.SetAttribute", Store{0, 1}},
	}},

	{paths(humaModule), []Row{
		{"API Group", RouterType{}},
		{"Get Head Post Put Patch Delete", Route{Syntax: Braces, Template: 1, Router: 0}},
		{"Register", humaOperation},
		{"NewGroup", Route{Syntax: Braces, Template: 1, Stride: 1, Router: 0, Nests: true}},
		{"Context.Param", PathParam{0}},
		{"Context.Query", QueryValue{}},
		{"Context.Header", GetHeader{0, Request}},
		{on("Context", "SetHeader AppendHeader"), SetHeader{0, 1, Response}},
		{"WithValue", Store{1, 2}},
	}},
	{paths(humaModule + "/sse"), []Row{
		{"Register", humaOperation},
	}},
	// An adapter's API is the router or group that it wraps, under the same prefix.
	{humaAdapters("chi mux"), []Row{{"New", Pass{0}}}},
	{humaAdapters("echo fiber gin"), []Row{{"NewWithGroup", Pass{1}}}},
	{humaAdapters("echo"), []Row{{"NewV4WithGroup", Pass{1}}}},
	{humaAdapters("fiber"), []Row{{"NewV2WithGroup", Pass{1}}}},
	{humaAdapters("go"), []Row{
		{"NewWithPrefix", Route{Syntax: Braces, Template: 1, Router: None, Nests: true}},
	}},

	{paths("github.com/grpc-ecosystem/grpc-gateway/v2/runtime"), []Row{
		{"ServeMux", RouterType{}},
		// Generated code registers compiled patterns; this option has the only readable copy.
		{"WithHTTPPathPattern", Route{Syntax: Braces, Template: 0, Router: None}},
		{"ServeMux.HandlePath", routeAt(Braces, 1)},
	}},
	{paths("github.com/grpc-ecosystem/grpc-gateway/runtime"), []Row{
		{"ServeMux", RouterType{}},
	}},

	{paths("github.com/go-kratos/kratos/v2/transport/http github.com/go-kratos/kratos/v3/transport/http"), []Row{
		{"Server Router", RouterType{}},
		{"NewServer", Configured{}},
		{"PathPrefix", prefixOption(Braces)},
		{on("Router", allUpperVerbs) + on("Server", "Handle HandleFunc"), routeAt(Braces, 0)},
		{"Router.Handle", routeAt(Braces, 1)},
		{"Router.Group Server.Route Server.HandlePrefix", groupAt(Braces, 0)},
		{on("Context", "JSON Result"), RespondJSON{1}},
		{"NewRedirect", Redirect{0}},
	}},

	{paths("github.com/go-fuego/fuego"), []Row{
		{"Server", RouterType{}},
		{"NewServer", Configured{}},
		{"WithBasePath", prefixOption(Braces | Glued)},
		{fuegoVerbs + spelled("*Std", fuegoVerbs), Route{Syntax: Braces | Glued, Template: 1, Router: 0}},
		{"Group", Route{Syntax: Braces | Glued, Template: 1, Router: 0, Nests: true}},
		{on("Context", "PathParam PathParamInt PathParamIntErr"), PathParam{0}},
		{on("Context", "QueryParam QueryParamArr"), QueryValue{}},
		{"Context.Redirect", Redirect{1}},
		{"Context.Header", GetHeader{0, Request}},
		{"Context.SetHeader", SetHeader{0, 1, Response}},
	}},

	{paths("github.com/zeromicro/go-zero/rest"), []Row{
		{"Server RouteOption", RouterType{}},
		// The prefix is an option of the same call, not the server's.
		{on("Server", "AddRoute AddRoutes"), Route{Syntax: Colons, Template: 0, Field: "Path", Router: 1}},
		{"WithPrefix", prefixOption(Colons)},
		{"WithMiddleware WithMiddlewares", Pass{1}},
	}},
	{paths("github.com/zeromicro/go-zero/rest/pathvar"), []Row{
		{"Vars", PathParam{None}},
	}},
	{paths("github.com/zeromicro/go-zero/rest/httpx"), []Row{
		{"OkJson", RespondJSON{1}},
		{"OkJsonCtx WriteJson", RespondJSON{2}},
		{"WriteJsonCtx", RespondJSON{3}},
	}},

	{paths("goa.design/goa/v3/dsl"), []Row{
		{allUpperVerbs + "Files", Route{Syntax: Braces, Template: 0, Router: None}},
		{"Path", Route{Syntax: Braces, Template: 0, Router: None, InPlace: true}},
		{"API", APIScope},
		{"Service", ServiceScope},
		{"Method", MethodScope},
		{"Parent", Refers{ServiceScope}},
		{"CanonicalMethod", Refers{MethodScope}},
		{"Redirect", Redirect{0}},
	}},
	{paths("goa.design/goa/v3/http"), []Row{
		{"Muxer MiddlewareMuxer ResolverMuxer", RouterType{}},
		{"Muxer.Handle", routeAt(Braces, 1)},
		{"Muxer.Vars", PathParam{None}},
	}},
}
