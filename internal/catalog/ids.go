package catalog

var idLibraries = []Library{}
