version: "2"
run:
  timeout: 10m
  build-tags: [deploy]
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
  settings:
    lll:
      line-length: 140
      tab-width: 4
    gocritic:
      # Only the rules for the headers of if and switch: a header may declare what its condition tests, and do nothing else.
      disable-all: true
      enabled-checks: [initClause, ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: "${base-path}/scripts/lint_rules.go"
    errcheck:
      # It has checked the error; it returns it for tests that look closer.
      exclude-functions: [(*albumen/internal/testkit/apptest.User).Refused]
    depguard:
      # One rule for each layer of docs/architecture.md: it imports only the layers below it.
      rules:
        api:
          files: ["**/internal/api/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/api
            - albumen/internal/ops
            - albumen/internal/share
            - albumen/internal/intake
            - albumen/internal/pipeline
            - albumen/internal/library
            - albumen/internal/account
            - albumen/internal/media
            - albumen/internal/store
            - albumen/internal/kit
            - albumen/internal/config
        ops:
          files: ["**/internal/ops/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/ops
            - albumen/internal/share
            - albumen/internal/intake
            - albumen/internal/pipeline
            - albumen/internal/library
            - albumen/internal/account
            - albumen/internal/media
            - albumen/internal/store
            - albumen/internal/kit
            - albumen/internal/config
        share:
          files: ["**/internal/share/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/share
            - albumen/internal/intake
            - albumen/internal/pipeline
            - albumen/internal/library
            - albumen/internal/account
            - albumen/internal/media
            - albumen/internal/store
            - albumen/internal/kit
        intake:
          files: ["**/internal/intake/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/intake
            - albumen/internal/pipeline
            - albumen/internal/library
            - albumen/internal/account
            - albumen/internal/media
            - albumen/internal/store
            - albumen/internal/kit
        pipeline:
          files: ["**/internal/pipeline/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/pipeline
            - albumen/internal/library
            - albumen/internal/account
            - albumen/internal/media
            - albumen/internal/store
            - albumen/internal/kit
        library:
          files: ["**/internal/library/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/library
            - albumen/internal/account
            - albumen/internal/media/edits
            - albumen/internal/media/meta
            - albumen/internal/media/gazetteer
            - albumen/internal/media/recognition$
            - albumen/internal/media/likeness
            - albumen/internal/media/sidecar
            - albumen/internal/store
            - albumen/internal/kit
        account:
          files: ["**/internal/account/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/account
            - albumen/internal/store
            - albumen/internal/kit
        media:
          files: ["**/internal/media/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/media
            - albumen/internal/kit
        store:
          files: ["**/internal/store/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/store
            - albumen/internal/kit
        kit:
          files: ["**/internal/kit/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/kit
        config:
          files: ["**/internal/config/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/store
            - albumen/internal/kit
        cli:
          files: ["**/internal/cli/**", "**/cmd/albumen/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: albumen/internal, desc: "imports run downwards, see docs/architecture.md" }]
          allow:
            - albumen/internal/cli
            - albumen/internal/media/edits
            - albumen/internal/media/meta
            - albumen/internal/media/scan
            - albumen/internal/media/sidecar
            - albumen/internal/kit
        no-database:
          files:
            - "**/internal/pipeline/rendition/**"
            - "**/internal/pipeline/lambda/**"
            - "**/cmd/thumbnail-lambda/**"
            - "!$test"
          deny:
            - { pkg: albumen/internal/store/db, desc: the Lambda runs without a database }
            - { pkg: albumen/internal/library, desc: the Lambda runs without a database }
        no-sql:
          files:
            - "**/internal/api/**"
            - "!$test"
          deny:
            - { pkg: database/sql, desc: SQL lives beside the rule that it serves }
  exclusions:
    presets: [std-error-handling]
    paths: [web/node_modules]
formatters:
  enable: [gofmt]
