# Copy this file to .custom-gcl.yml and run "golangci-lint custom".
# That writes ./custom-gcl, which is golangci-lint with idlint in it.
version: v2.16.0
plugins:
  - module: github.com/idlint/idlint
    import: github.com/idlint/idlint/plugin
    # Your checkout of idlint, relative to this file.
    path: ../idlint
