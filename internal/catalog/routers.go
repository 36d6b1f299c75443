package catalog

var routerLibraries = []Library{}
