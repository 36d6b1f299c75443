package catalog

var requestIDLibraries = []Library{}
