version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A URL cannot be wrapped.
      - linters: [lll]
        source: '^\s*// https?://\S+$'
formatters:
  enable:
    - gofmt
