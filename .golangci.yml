# For the binary that testdata/golangci builds; .ci/run shows how.
version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck and unused
  enable:
    - errorlint
    - nolintlint
  settings:
    errorlint:
      asserts: false # go/types and go/parser document the exact types of their errors
    staticcheck:
      checks: [all, -QF*, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022] # its own default

formatters:
  enable:
    - gofmt

issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
