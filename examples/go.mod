module github.com/idlint/idlint/examples

go 1.26.0

require (
	github.com/gofrs/uuid/v5 v5.5.1
	github.com/idlint/idlint/ids v0.0.0
)

require github.com/gosimple/unidecode v1.0.1 // indirect

replace github.com/idlint/idlint/ids => ../ids
