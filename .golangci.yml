# For the binary that testdata/golangci builds; .ci/run shows how.
version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck and unused
  enable:
    - errorlint
    - nolintlint
    - unconvert

formatters:
  enable:
    - gofmt

issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
