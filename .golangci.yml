version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocognit, lll, misspell, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    presets: [std-error-handling]
    rules:
      # A struct tag cannot be broken, and a row of a test's table reads best on one line.
      - {linters: [lll], source: '`json:"'}
      - {linters: [lll], path: '_test\.go$'}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
