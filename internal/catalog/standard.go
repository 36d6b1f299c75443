package catalog

var standardLibrary = []Library{}
