package catalog

const humaModule = "github.com/danielgtaylor/huma/v2"

var humaOperation = Route{Syntax: Braces, Template: 1, Field: "Path", Router: 0}

func humaAdapters(routers string) []string {
	return paths(spelled(humaModule+"/adapters/huma*", routers))
}

// Frameworks that describe an API, or whose routes are generated from a description.
var apiLibraries = []Library{
	{paths("github.com/emicklei/go-restful/v3"), []Row{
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

	{paths("github.com/zeromicro/go-zero/rest"), []Row{
		{"Server RouteOption", RouterType{}},
		// The prefix is an option of the same call, not the server's.
		{on("Server", "AddRoute AddRoutes"), Route{Syntax: Colons, Template: 0, Field: "Path", Router: 1}},
		{"WithPrefix", Route{Syntax: Colons, Template: 0, Router: None, Nests: true}},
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
		{allUpperVerbs + "Files Path", Route{Syntax: Braces, Template: 0, Router: None}},
		{"Redirect", Redirect{0}},
	}},
	{paths("goa.design/goa/v3/http"), []Row{
		{"Muxer MiddlewareMuxer ResolverMuxer", RouterType{}},
		{"Muxer.Handle", routeAt(Braces, 1)},
		{"Muxer.Vars", PathParam{None}},
	}},
}
