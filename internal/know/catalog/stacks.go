package catalog

const (
	gogfSyntax    = Braces | Colons
	macaronSyntax = Colons | Hyphens | Glued
)

// Frameworks that bring a whole stack, of which the router is one part.
var stackLibraries = []Library{
	{paths("github.com/gogf/gf/v2/net/ghttp"), []Row{
		{"Server Domain RouterGroup", RouterType{}},
		{on("RouterGroup", allUpperVerbs+"ALL REST Map ALLMap"), routeAt(gogfSyntax, 0)},
		{on("Server Domain", "BindHandler BindObject BindObjectMethod BindObjectRest"), routeAt(gogfSyntax, 0)},
		{on("Server Domain RouterGroup", "Group"), groupAt(gogfSyntax, 0)},
		{"RouterGroup.Bind", Controllers{gogfSyntax, "Meta", "path"}},
		{"Request.GetRouter", PathParam{0}},
		{"Request.GetRouterMap", PathParam{None}},
		{on("Request", "GetQuery GetForm"), QueryValue{}},
		{"Response.RedirectTo", Redirect{0}},
		{on("Response", "WriteJson WriteJsonExit WriteJsonP WriteJsonPExit"), RespondJSON{0}},
		{"Request.GetHeader", GetHeader{0, Request}},
		{"Request.GetCtxVar", Load{Key: 0}},
		{"Request.SetCtxVar", Store{0, 1}},
	}},

	{paths("gopkg.in/macaron.v1"), []Row{
		{"Macaron Router", RouterType{}},
		{on("Router", commonVerbs+"Any Route Combo"), routeAt(macaronSyntax, 0)},
		{"Router.Handle", routeAt(macaronSyntax, 1)},
		{"Router.Group", groupAt(macaronSyntax, 0)},
		{on("Context", "Params ParamsEscape ParamsInt ParamsInt64"), PathParam{0}}, // the key may keep its colon
		{on("Context", "Query QueryTrim QueryStrings QueryEscape"), QueryValue{}},
		{"Context.Redirect", Redirect{0}},
		{on("Render TplRender", "JSON"), RespondJSON{1}},
	}},
	{paths("github.com/flamego/flamego"), []Row{
		{"Flame Router", RouterType{}},
		{on("Router", allVerbs+"Any Routes Combo"), routeAt(Braces|Glued, 0)},
		{"Router.Route", routeAt(Braces|Glued, 1)},
		{"Router.Group", groupAt(Braces|Glued, 0)},
		{on("Context", "Param ParamInt ParamInt64"), PathParam{0}},
		{"Context.Params", PathParam{None}},
		{on("Context", "Query QueryTrim QueryStrings QueryUnescape"), QueryValue{}},
		{"Context.Redirect", Redirect{0}},
		{"Render.JSON", RespondJSON{1}},
	}},

	{paths("github.com/pocketbase/pocketbase/tools/router"), []Row{
		{"Router RouterGroup", RouterType{}},
		{on("RouterGroup", commonUpperVerbs+"SEARCH Any"), routeAt(Braces|Glued, 0)},
		{"RouterGroup.Route", routeAt(Braces|Glued, 1)},
		{"RouterGroup.Group", groupAt(Braces|Glued, 0)},
		{"Event.Redirect", Redirect{1}},
		{"Event.JSON", RespondJSON{1}},
		{"Event.Get", Load{Key: 0}},
		{"Event.Set", Store{0, 1}},
	}},
}
