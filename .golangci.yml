version: "2"
run:
  build-tags: [release]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [cancelled]
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point down: cmd, web, hub, match, ai, rules.
    depguard:
      rules:
        rules:
          list-mode: lax
          files: ["${config-path}/rules/**"]
          allow: [github.com/mutorere/mutorere/rules]
          deny: &upward
            - pkg: github.com/mutorere/mutorere
              desc: imports point down the table in docs/architecture.md
        ai:
          list-mode: lax
          files: ["${config-path}/ai/**"]
          allow: [github.com/mutorere/mutorere/rules, github.com/mutorere/mutorere/ai]
          deny: *upward
        match:
          list-mode: lax
          files: ["${config-path}/match/**"]
          allow: [github.com/mutorere/mutorere/rules, github.com/mutorere/mutorere/ai, github.com/mutorere/mutorere/match]
          deny: *upward
        hub:
          list-mode: lax
          files: ["${config-path}/hub/**"]
          allow: [github.com/mutorere/mutorere/rules, github.com/mutorere/mutorere/ai, github.com/mutorere/mutorere/match, github.com/mutorere/mutorere/hub]
          deny: *upward
        web:
          list-mode: lax
          files: ["${config-path}/web/**"]
          deny:
            - pkg: github.com/mutorere/mutorere/cmd
              desc: imports point down the table in docs/architecture.md
        pure:
          list-mode: lax
          files: ["${config-path}/rules/**", "${config-path}/ai/**", "${config-path}/match/**", "!$test"]
          deny:
            - { pkg: os, desc: this package does no I/O }
            - { pkg: net, desc: this package does no I/O }
            - { pkg: log, desc: this package does no I/O }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
