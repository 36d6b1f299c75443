package catalog

const (
	ginVerbs     = commonUpperVerbs + "Any Static StaticFS StaticFile "
	ginQueries   = "Query DefaultQuery GetQuery PostForm DefaultPostForm GetPostForm "
	fiberRouters = "Router App Group"
	irisRouters  = "Party APIBuilder"
	beegoVerbs   = commonVerbs + "Any "
)

// Frameworks that wrap the request and the response in a context of their own.
var frameworkLibraries = []Library{
	{paths("github.com/gin-gonic/gin"), []Row{
		{"Engine RouterGroup IRoutes IRouter", RouterType{}},
		{on("RouterGroup IRoutes", ginVerbs+"StaticFileFS"), routeAt(Colons, 0)},
		{on("RouterGroup IRoutes", "Handle Match"), routeAt(Colons, 1)},
		{on("RouterGroup IRouter", "Group"), groupAt(Colons, 0)},
		{"Context.Param Params.ByName Params.Get", PathParam{0}},
		{on("Context", ginQueries+"QueryArray GetQueryArray PostFormArray GetPostFormArray"), QueryValue{}},
		{"Context.Redirect", Redirect{1}},
		{on("Context", "JSON IndentedJSON SecureJSON JSONP AsciiJSON PureJSON AbortWithStatusJSON"), RespondJSON{1}},
		{"Context.GetHeader", GetHeader{0, Request}},
		{"Context.Header", SetHeader{0, 1, Response}},
		{on("Context", "Get MustGet GetString Value"), Load{Key: 0}},
		{"Context.Set", Store{0, 1}},
	}},

	{paths("github.com/labstack/echo/v4 github.com/labstack/echo/v5"), []Row{
		{"Echo Group", RouterType{}},
		{on("Echo Group", allUpperVerbs+"Any File FileFS Static StaticFS RouteNotFound"), routeAt(Colons, 0)},
		{on("Echo Group", "Add Match"), routeAt(Colons, 1)},
		{on("Echo Group", "Group"), groupAt(Colons, 0)},
		{"Context.Param", PathParam{0}},
		{"PathParam PathParamOr", PathParam{1}},
		{on("Context", "QueryParam FormValue") + "QueryParam QueryParamOr FormValue FormValueOr", QueryValue{}},
		{"Context.Redirect", Redirect{1}},
		{on("Context", "JSON JSONPretty"), RespondJSON{1}},
		{"Context.JSONP", RespondJSON{2}},
		{"Context.Get", Load{Key: 0}},
		{"ContextGet ContextGetOr", Load{Key: 1}},
		{"Context.Set", Store{0, 1}},
	}},
	{paths("github.com/labstack/echo/v5"), []Row{
		{on("Echo Group", "QUERY"), routeAt(Colons, 0)},
		{on("Echo Group", "AddRoute"), Route{Syntax: Colons, Template: 0, Field: "Path", Router: Receiver}},
		{"Context.ParamOr", PathParam{0}},
		{on("Context", "QueryParamOr FormValueOr"), QueryValue{}},
	}},

	{paths("github.com/gofiber/fiber/v2 github.com/gofiber/fiber/v3"), []Row{
		{fiberRouters, RouterType{}},
		{on(fiberRouters, allVerbs+"All"), routeAt(Colons, 0)},
		{on(fiberRouters, "Add"), routeAt(Colons, 1)},
		{on(fiberRouters, "Group Route Use"), groupAt(Colons, 0)}, // the first argument of Use need not be a string
		{"Ctx.Params", PathParam{0}},
		{on("Ctx", "Query FormValue"), QueryValue{}},
		{on("Ctx", "JSON JSONP"), RespondJSON{0}},
		{"Ctx.Get", GetHeader{0, Request}},
		{"Ctx.GetRespHeader", GetHeader{0, Response}},
		{on("Ctx", "Set Append"), SetHeader{0, 1, Response}},
		{"Ctx.Locals", Store{0, 1}},
	}},
	{paths("github.com/gofiber/fiber/v2"), []Row{
		{on(fiberRouters, "Static"), routeAt(Colons, 0)},
		{on(fiberRouters, "Mount"), groupAt(Colons, 0)},
		{"Ctx.ParamsInt", PathParam{0}},
		{"Ctx.AllParams", PathParam{None}},
		{"Ctx.Redirect", Redirect{0}},
		{"Ctx.Locals", Load{Key: 0, RequestKey: "requestid"}},
	}},
	{paths("github.com/gofiber/fiber/v3"), []Row{
		{"Register Registering", RouterType{}}, // their verbs take no path
		{on(fiberRouters, "Query"), routeAt(Colons, 0)},
		{on(fiberRouters+" Register Registering", "RouteChain"), groupAt(Colons, 0)},
		{"Params", PathParam{1}},
		{"Query", QueryValue{}},
		{"Redirect.To", Redirect{0}},
		{"Ctx.Locals", Load{Key: 0}},
	}},

	{paths("github.com/cloudwego/hertz/pkg/app/server"), []Row{
		{"Hertz", RouterType{}},
	}},
	{paths("github.com/cloudwego/hertz/pkg/route"), []Row{
		{"Engine RouterGroup IRoutes IRouter", RouterType{}},
		{on("RouterGroup IRoutes", ginVerbs), routeAt(Colons, 0)},
		{on("RouterGroup", spelled("*EX", "GET HEAD POST PUT DELETE Any")), routeAt(Colons, 0)},
		{on("RouterGroup IRoutes", "Handle") + "RouterGroup.HandleEX", routeAt(Colons, 1)},
		{on("RouterGroup IRouter", "Group"), groupAt(Colons, 0)},
	}},
	{paths("github.com/cloudwego/hertz/pkg/app"), []Row{
		{"RequestContext.Param", PathParam{0}},
		{on("RequestContext", ginQueries+"FormValue"), QueryValue{}},
		{"RequestContext.Redirect", Redirect{1}},
		{on("RequestContext", "JSON PureJSON IndentedJSON AbortWithStatusJSON"), RespondJSON{1}},
		{"RequestContext.GetHeader", GetHeader{0, Request}},
		{"RequestContext.Header", SetHeader{0, 1, Response}},
		{on("RequestContext", "Get MustGet GetString Value"), Load{Key: 0}},
		{"RequestContext.Set", Store{0, 1}},
	}},
	{paths("github.com/cloudwego/hertz/pkg/protocol"), []Row{
		{on("RequestHeader", "Get Peek"), GetHeader{0, Request}},
		{on("ResponseHeader", "Get Peek"), GetHeader{0, Response}},
		{on("ResponseHeader", "Set Add"), SetHeader{0, 1, Response}},
	}},

	{paths("github.com/kataras/iris/v12"), []Row{
		{"Application", RouterType{}},
	}},
	{paths("github.com/kataras/iris/v12/core/router"), []Row{
		{irisRouters, RouterType{}},
		{on(irisRouters, allVerbs+"Any None HandleDir"), routeAt(Braces|Colons, 0)},
		{on(irisRouters, "Handle HandleMany HandleFunc CreateRoutes"), routeAt(Braces|Colons, 1)},
		{on(irisRouters, "Party PartyFunc PartyConfigure"), groupAt(Braces|Colons, 0)},
	}},
	{paths("github.com/kataras/iris/v12/context"), []Row{
		{on("RequestParams", "Get GetTrim GetEscape GetDecoded"), PathParam{0}},
		{on("Context", "URLParam URLParamDefault URLParamTrim URLParamEscape FormValue FormValueDefault PostValue PostValueDefault PostValueTrim"), QueryValue{}},
		{"Context.Redirect", Redirect{0}},
		{on("Context", "JSON JSONP"), RespondJSON{0}},
		{"Context.StopWithJSON", RespondJSON{1}},
		{"Context.GetHeader", GetHeader{0, Request}},
		{"Context.Header", SetHeader{0, 1, Response}},
	}},

	{paths("github.com/beego/beego/v2/server/web"), []Row{
		{"HttpServer Namespace ControllerRegister", RouterType{}},
		{beegoVerbs + spelled("Ctrl*", beegoVerbs) + "Router RouterWithOpts RESTRouter Handler", Route{Syntax: Colons, Template: 0, Router: None}},
		{spelled("NS*", beegoVerbs+spelled("Ctrl*", beegoVerbs)+"Router Handler"), Route{Syntax: Colons, Template: 0, Router: None}},
		{"NewNamespace NSNamespace", Route{Syntax: Colons, Template: 0, Router: None, Nests: true}},
		{on("HttpServer Namespace ControllerRegister", beegoVerbs+spelled("Ctrl*", beegoVerbs)+"Handler"), routeAt(Colons, 0)},
		{on("HttpServer", "Router RouterWithOpts RESTRouter") + "Namespace.Router ControllerRegister.Add", routeAt(Colons, 0)},
		{on("ControllerRegister", "AddMethod AddRouterMethod"), routeAt(Colons, 1)},
		{"Namespace.Namespace", groupAt(Colons, None)},
		{on("Controller", "GetString GetStrings"), QueryValue{}},
		{"Controller.Redirect", Redirect{0}},
		{"Controller.JSONResp", RespondJSON{0}},
	}},
	{paths("github.com/beego/beego/v2/server/web/context"), []Row{
		{"BeegoInput.Param", PathParam{0}}, // the key keeps its colon
		{"BeegoInput.Params", PathParam{None}},
		{"BeegoInput.Query", QueryValue{}},
		{"Context.Redirect", Redirect{1}},
		{"Context.JSONResp BeegoOutput.JSON BeegoOutput.JSONP", RespondJSON{0}},
		{"BeegoInput.Header", GetHeader{0, Request}},
		{"BeegoOutput.Header", SetHeader{0, 1, Response}},
		{"BeegoInput.GetData", Load{Key: 0}},
		{"BeegoInput.SetData", Store{0, 1}},
	}},
}
