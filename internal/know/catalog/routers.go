package catalog

import "slices"

var routerLibraries = slices.Concat(muxLibraries, frameworkLibraries, stackLibraries, apiLibraries)

const bunGroups = "Group CompatGroup VerboseGroup"

// Routers that leave requests and responses to net/http or fasthttp.
var muxLibraries = []Library{
	{paths("github.com/go-chi/chi github.com/go-chi/chi/v5"), []Row{
		{"Router Mux", RouterType{}},
		{on("Router Mux", allVerbs+"Handle HandleFunc"), routeAt(Braces, 0)},
		{on("Router Mux", "Method MethodFunc"), routeAt(Braces, 1)},
		{on("Router Mux", "Route"), groupAt(Braces, 0)},
		{on("Router Mux", "Mount"), mountAt(Braces, 0)},
		{on("Router Mux", "Group"), groupAt(Braces, None)},
		{"URLParam URLParamFromCtx", PathParam{1}},
		{"Context.URLParam", PathParam{0}},
	}},
	{paths("github.com/go-chi/chi/v5"), []Row{
		{on("Router Mux", "Query"), routeAt(Braces, 0)},
	}},
	{paths("github.com/go-chi/render"), []Row{
		{"JSON Render RenderList DefaultResponder", RespondJSON{2}},
	}},
	{paths("github.com/gorilla/mux"), []Row{
		{"Router Route", RouterType{}},
		{on("Router", "Handle HandleFunc") + on("Router Route", "Path"), Route{Syntax: Braces, Router: Receiver, Nests: true, Endpoint: true}},
		{on("Router Route", "PathPrefix"), groupAt(Braces, 0)},
		{on("Route", "Handler HandlerFunc"), groupAt(Braces, None)}, // PathPrefix(p).Handler(router) hands requests on
		{on("Router Route", "Host"), routeAt(Braces|NoPath, 0)},
		{on("Router Route", "Queries"), Route{Syntax: Braces | NoPath, Template: 1, Stride: 2, Router: Receiver}},
		{"Vars", PathParam{None}},
	}},
	{paths("github.com/julienschmidt/httprouter"), []Row{
		{"Router", RouterType{}},
		{on("Router", commonUpperVerbs+"ServeFiles"), routeAt(Colons, 0)},
		{on("Router", "Handle Handler HandlerFunc"), routeAt(Colons, 1)},
		{"Params.ByName", PathParam{0}},
	}},
	{paths("github.com/uptrace/bunrouter"), []Row{
		{"Router CompatRouter VerboseRouter " + bunGroups, RouterType{}},
		{on(bunGroups, commonUpperVerbs), routeAt(Colons, 0)},
		{on(bunGroups, "Handle"), routeAt(Colons, 1)},
		{on(bunGroups, "NewGroup WithGroup"), groupAt(Colons, 0)},
		{"Request.Param Params.ByName Params.Get", PathParam{0}},
		{"Params.Map", PathParam{None}},
		{"JSON", RespondJSON{1}},
	}},
	{paths("github.com/dimfeld/httptreemux/v5"), []Row{
		{"TreeMux ContextMux Group ContextGroup", RouterType{}},
		{on("ContextMux Group ContextGroup", commonUpperVerbs), routeAt(Colons, 0)},
		{on("Group ContextGroup", "Handle") + "ContextGroup.Handler", routeAt(Colons, 1)},
		{on("ContextMux Group ContextGroup", "NewGroup") + "ContextGroup.NewContextGroup", groupAt(Colons, 0)},
		{"ContextParams ContextRouteData.Params", PathParam{None}},
	}},
	{paths("github.com/fasthttp/router"), []Row{
		{"Router Group", RouterType{}},
		{on("Router Group", allUpperVerbs+"ANY ServeFiles ServeFS ServeFilesCustom"), routeAt(Braces, 0)},
		{on("Router Group", "Handle"), routeAt(Braces, 1)},
		{on("Router Group", "Group"), groupAt(Braces, 0)},
	}},
	{paths("github.com/valyala/fasthttp"), []Row{
		// The router keeps parameters in the per-request store.
		{"RequestCtx.UserValue", PathParam{0}},
		{on("RequestCtx", "UserValue Value"), Load{Key: 0}},
		{"RequestCtx.SetUserValue", Store{0, 1}},
		{"Args.Peek RequestCtx.FormValue", QueryValue{}},
		{on("RequestCtx", "Redirect RedirectBytes"), Redirect{0}},
		{"RequestHeader.Peek", GetHeader{0, Request}},
		{"ResponseHeader.Peek", GetHeader{0, Response}},
		{on("ResponseHeader", "Set Add SetBytesV AddBytesV"), SetHeader{0, 1, Response}},
	}},
}
