version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - unconvert
    - unparam
    - wastedassign
formatters:
  enable:
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/life/life]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
