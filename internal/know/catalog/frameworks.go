package catalog

const (
	echoSyntax   = Colons | Glued
	fiberSyntax  = Colons | Hyphens
	ginVerbs     = commonUpperVerbs + "Any Static StaticFS StaticFile "
	ginQueries   = "Query DefaultQuery GetQuery PostForm DefaultPostForm GetPostForm PostFormArray GetPostFormArray "
	fiberRouters = "Router App Group"
	irisRouters  = "Party APIBuilder APIContainer"
	irisIntegers = "Int Int32 Int64 Uint Uint32 Uint64 "
	beegoVerbs   = commonVerbs + "Any "
)

var beegoRoutes = beegoVerbs + spelled("Ctrl*", beegoVerbs) + "Handler "

// fiberContext gives the rows that fiber's versions share, for the types that declare the
// methods of the request and of the response.
func fiberContext(request, response string) []Row {
	return []Row{
		{on(request, "Params"), PathParam{0}},
		{on(request, "Query FormValue"), QueryValue{}},
		{on(request, "Locals"), Store{0, 1}},
		{on(response, "Location"), Redirect{0}},
		{on(response, "JSON JSONP"), RespondJSON{0}},
		{on(response, "Set Append"), SetHeader{0, 1, Response}},
	}
}

// Frameworks that wrap the request and the response in a context of their own.
var frameworkLibraries = []Library{
	{paths("github.com/gin-gonic/gin"), []Row{
		{"Engine RouterGroup IRoutes IRouter", RouterType{}},
		{on("RouterGroup IRoutes", ginVerbs+"StaticFileFS"), routeAt(Colons, 0)},
		{on("RouterGroup IRoutes", "Handle Match"), routeAt(Colons, 1)},
		{on("RouterGroup IRouter", "Group"), groupAt(Colons, 0)},
		{"Context.Param Params.ByName Params.Get", PathParam{0}},
		{on("Context", ginQueries+"QueryArray GetQueryArray"), QueryValue{}},
		{"Context.Redirect", Redirect{1}},
		{on("Context", "JSON IndentedJSON SecureJSON JSONP AsciiJSON PureJSON AbortWithStatusJSON AbortWithStatusPureJSON"), RespondJSON{1}},
		{"Context.GetHeader", GetHeader{0, Request}},
		{"Context.Header", SetHeader{0, 1, Response}},
		{on("Context", "Get MustGet GetString Value"), Load{Key: 0}},
		{"Context.Set", Store{0, 1}},
	}},

	{paths("github.com/labstack/echo github.com/labstack/echo/v4 github.com/labstack/echo/v5"), []Row{
		{"Echo Group", RouterType{}},
		{on("Echo Group", allUpperVerbs+"Any File Static"), routeAt(echoSyntax, 0)},
		{on("Echo Group", "Add Match"), routeAt(echoSyntax, 1)},
		{on("Echo Group", "Group"), groupAt(echoSyntax, 0)},
		{"Context.Param", PathParam{0}},
		{on("Context", "QueryParam FormValue"), QueryValue{}},
		{"Context.Redirect", Redirect{1}},
		{on("Context", "JSON JSONPretty"), RespondJSON{1}},
		{"Context.JSONP", RespondJSON{2}},
		{"Context.Get", Load{Key: 0}},
		{"Context.Set", Store{0, 1}},
	}},
	{paths("github.com/labstack/echo/v4 github.com/labstack/echo/v5"), []Row{
		{on("Echo Group", "FileFS StaticFS RouteNotFound"), routeAt(echoSyntax, 0)},
		{"PathParam PathParamOr", PathParam{1}},
		{"QueryParam QueryParamOr QueryParams QueryParamsOr", QueryValue{}},
		{"ContextGet ContextGetOr", Load{Key: 1}},
	}},
	{paths("github.com/labstack/echo/v4"), []Row{
		{"FormParam FormParamOr FormParams FormParamsOr", QueryValue{}},
	}},
	{paths("github.com/labstack/echo/v5"), []Row{
		{on("Echo Group", "QUERY"), routeAt(echoSyntax, 0)},
		{on("Echo Group", "AddRoute"), Route{Syntax: echoSyntax, Template: 0, Field: "Path", Router: Receiver}},
		{"Context.ParamOr", PathParam{0}},
		{on("Context", "QueryParamOr FormValueOr") + "FormValue FormValueOr FormValues FormValuesOr", QueryValue{}},
	}},

	{paths("github.com/gofiber/fiber/v2 github.com/gofiber/fiber/v3"), []Row{
		{fiberRouters, RouterType{}},
		{on(fiberRouters, allVerbs+"All"), routeAt(fiberSyntax, 0)},
		{on(fiberRouters, "Add"), routeAt(fiberSyntax, 1)},
		{on(fiberRouters, "Group Route"), groupAt(fiberSyntax, 0)},
		{on(fiberRouters, "Use"), mountAt(fiberSyntax, 0)}, // the first argument of Use need not be a string
	}},
	{paths("github.com/gofiber/fiber/v2"), fiberContext("Ctx", "Ctx")},
	{paths("github.com/gofiber/fiber/v3"), fiberContext("Ctx Req DefaultReq", "Ctx Res DefaultRes")},
	{paths("github.com/gofiber/fiber/v2"), []Row{
		{on(fiberRouters, "Static"), routeAt(fiberSyntax, 0)},
		{on(fiberRouters, "Mount"), mountAt(fiberSyntax, 0)},
		{"Ctx.ParamsInt", PathParam{0}},
		{"Ctx.AllParams", PathParam{None}},
		{"Ctx.Redirect", Redirect{0}},
		{"Ctx.GetRespHeader", GetHeader{0, Response}},
		{"Ctx.Get", GetHeader{0, Request}},
		{"Ctx.Locals", Load{Key: 0, RequestKey: "requestid"}},
	}},
	{paths("github.com/gofiber/fiber/v3"), []Row{
		{"Register Registering", RouterType{}}, // their verbs take no path
		{on(fiberRouters, "Query"), routeAt(fiberSyntax, 0)},
		{on(fiberRouters+" Register Registering", "RouteChain"), groupAt(fiberSyntax, 0)},
		{"Params", PathParam{1}},
		{"Query", QueryValue{}},
		{"Redirect.To", Redirect{0}},
		{on("Ctx DefaultCtx Req DefaultReq", "Get"), GetHeader{0, Request}},
		{"GetReqHeader", GetHeader{1, Request}},
		{on("Ctx DefaultCtx", "GetRespHeader") + on("Res DefaultRes", "Get"), GetHeader{0, Response}},
		{on("Ctx Req DefaultReq", "Locals") + on("Ctx DefaultCtx", "Value"), Load{Key: 0}},
		{"Locals ValueFromContext", Load{Key: 1}},
		{"Locals StoreInContext", Store{1, 2}},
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
	{paths("github.com/cloudwego/hertz/pkg/route/param"), []Row{
		{on("Params", "Get ByName"), PathParam{0}},
	}},
	{paths("github.com/cloudwego/hertz/pkg/protocol"), []Row{
		{"Args.Peek", QueryValue{}},
		{on("RequestHeader", "Get Peek"), GetHeader{0, Request}},
		{on("ResponseHeader", "Get Peek"), GetHeader{0, Response}},
		{on("ResponseHeader", "Set Add"), SetHeader{0, 1, Response}},
	}},

	{paths("github.com/kataras/iris/v12"), []Row{
		{"Application", RouterType{}},
	}},
	{paths("github.com/kataras/iris/v12/core/router"), []Row{
		{irisRouters, RouterType{}},
		{on(irisRouters, allVerbs+"Any"), routeAt(Braces, 0)},
		{on(irisRouters, "Handle"), routeAt(Braces, 1)},
		{on(irisRouters, "Party PartyFunc"), groupAt(Braces, 0)},
		{on("Party APIBuilder", "None HandleDir HandleServer StaticContent"), routeAt(Braces, 0)},
		{on("Party APIBuilder", "HandleMany HandleFunc CreateRoutes"), routeAt(Braces, 1)},
		{on("Party APIBuilder", "PartyConfigure"), groupAt(Braces, 0)},
	}},
	{paths("github.com/kataras/iris/v12/context"), []Row{
		{on("RequestParams", "Get GetTrim GetEscape GetDecoded"), PathParam{0}},
		{on("Context", "URLParam URLParamDefault URLParamTrim URLParamEscape URLParamSlice"), QueryValue{}},
		{on("Context", "FormValue FormValueDefault PostValue PostValueDefault PostValueTrim PostValueString"), QueryValue{}},
		{"Context.Redirect", Redirect{0}},
		{on("Context", "JSON JSONP"), RespondJSON{0}},
		{"Context.StopWithJSON", RespondJSON{1}},
		{"Context.GetHeader", GetHeader{0, Request}},
		{"Context.Header", SetHeader{0, 1, Response}},
		{"Context.Value", Load{Key: 0}},
	}},
	// One type holds both the per-request store and, embedded in RequestParams, the parameters.
	{paths("github.com/kataras/iris/v12/core/memstore"), []Row{
		{spelled("Store.Get*", irisIntegers+spelled("*Default", irisIntegers)), PathParam{0}},
		{on("Store", "Get GetDefault GetString GetStringDefault GetStringTrim"), Load{Key: 0}},
		{on("Store", "Set SetImmutable"), Store{0, 1}},
	}},

	{paths("github.com/beego/beego/v2/server/web"), []Row{
		{"HttpServer Namespace LinkNamespace ControllerRegister", RouterType{}},
		{beegoRoutes + "Router RouterWithOpts RESTRouter AutoPrefix", Route{Syntax: Colons, Template: 0, Router: None}},
		{spelled("NS*", beegoRoutes+"Router AutoPrefix"), Route{Syntax: Colons, Template: 0, Router: None}},
		{"NewNamespace NSNamespace", prefixOption(Colons)},
		{on("HttpServer Namespace ControllerRegister", beegoRoutes), routeAt(Colons, 0)},
		{on("HttpServer Namespace", "Router AutoPrefix") + on("HttpServer", "RouterWithOpts RESTRouter"), routeAt(Colons, 0)},
		{on("ControllerRegister", "Add AddAutoPrefix"), routeAt(Colons, 0)},
		{on("ControllerRegister", "AddMethod AddRouterMethod"), routeAt(Colons, 1)},
		{"Namespace.Namespace", mountAt(Colons, None)},
		{on("Controller", "GetString GetStrings"), QueryValue{}},
		{"Controller.Redirect", Redirect{0}},
		{on("Controller", "JSONResp Resp"), RespondJSON{0}},
	}},
	{paths("github.com/beego/beego/v2/server/web/context"), []Row{
		{"BeegoInput.Param", PathParam{0}}, // the key keeps its colon
		{"BeegoInput.Params", PathParam{None}},
		{"BeegoInput.Query", QueryValue{}},
		{"Context.Redirect", Redirect{1}},
		{on("Context", "JSONResp Resp") + on("BeegoOutput", "JSON JSONP"), RespondJSON{0}},
		{"BeegoInput.Header", GetHeader{0, Request}},
		{"BeegoOutput.Header", SetHeader{0, 1, Response}},
		{"BeegoInput.GetData", Load{Key: 0}},
		{"BeegoInput.SetData", Store{0, 1}},
	}},
}
