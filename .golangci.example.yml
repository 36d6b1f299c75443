# Copy this file to .golangci.yml, or merge it into yours, and run it with the
# binary that .custom-gcl.example.yml builds: the stock one has no idlint in it.
version: "2"

linters:
  enable:
    - idlint
  settings:
    custom:
      idlint:
        type: module
        description: Checks that identifiers keep to the repository's standard.
        settings:
          # The policy for every package. Empty: the nearest .idlint.yml above each.
          config: ""
          # golangci-lint fails on whatever it shows, so findings at warn are withheld.
          warnings: false
  exclusions:
    # If the policy has "generated: true", write "disable" here. That holds for all linters.
    generated: strict

# By default golangci-lint shows one finding a line, three with the same text, and 50 a linter.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
