version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    # The arrows between packages, as docs/architecture.md draws them.
    depguard:
      rules:
        engine:
          list-mode: lax
          files: ["**/internal/sim/engine/*.go", "!$test"]
          deny:
            - {pkg: github.com/rollcast/rollcast/internal/sim, desc: the engine imports none of its siblings}
            - {pkg: github.com/rollcast/rollcast/internal/words, desc: the engine has no words for users}
        scheduler-and-workload:
          list-mode: lax
          files: ["**/internal/sim/scheduler/*.go", "**/internal/sim/requests/*.go", "**/internal/sim/workload/*.go", "!$test"]
          allow:
            - github.com/rollcast/rollcast/internal/sim/engine
          deny:
            - {pkg: github.com/rollcast/rollcast/internal/sim, desc: they see only the engine}
        drain-and-release:
          list-mode: lax
          files: ["**/internal/sim/drain/*.go", "**/internal/sim/release/*.go", "!$test"]
          allow:
            - github.com/rollcast/rollcast/internal/sim/engine
            - github.com/rollcast/rollcast/internal/sim/scheduler
            - github.com/rollcast/rollcast/internal/sim/workload
            - github.com/rollcast/rollcast/internal/sim/requests
          deny:
            - {pkg: github.com/rollcast/rollcast/internal/sim, desc: it sees only what it drives}
        nodepool:
          list-mode: lax
          files: ["**/internal/sim/nodepool/*.go", "!$test"]
          allow:
            - github.com/rollcast/rollcast/internal/sim/engine
            - github.com/rollcast/rollcast/internal/sim/scheduler
            - github.com/rollcast/rollcast/internal/sim/workload
            - github.com/rollcast/rollcast/internal/sim/drain
          deny:
            - {pkg: github.com/rollcast/rollcast/internal/sim, desc: it sees only what it drives}
        outside-sim:
          list-mode: lax
          files: ["$all", "!**/internal/sim/**", "!$test"]
          deny:
            - {pkg: github.com/rollcast/rollcast/internal/sim/, desc: sim is the only door to the simulator}
        document:
          list-mode: lax
          files: ["**/internal/document/*.go", "!$test"]
          allow:
            - github.com/rollcast/rollcast/internal/lazy
            - github.com/rollcast/rollcast/internal/paste
            - github.com/rollcast/rollcast/internal/words
          deny:
            - {pkg: github.com/rollcast/rollcast/internal, desc: a document knows no Kubernetes kind}
        manifest-and-admission:
          list-mode: lax
          files: ["**/internal/manifest/*.go", "**/internal/admission/*.go", "!$test"]
          allow:
            - github.com/rollcast/rollcast/internal/document
            - github.com/rollcast/rollcast/internal/lazy
            - github.com/rollcast/rollcast/internal/manifest
            - github.com/rollcast/rollcast/internal/parallel
            - github.com/rollcast/rollcast/internal/partial
            - github.com/rollcast/rollcast/internal/paste
            - github.com/rollcast/rollcast/internal/shell
            - github.com/rollcast/rollcast/internal/words
          deny:
            - {pkg: github.com/rollcast/rollcast/internal, desc: an object is read without looking at any other}
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow:
            - github.com/rollcast/rollcast/internal/report$
            - github.com/rollcast/rollcast/internal/words
            - github.com/rollcast/rollcast/internal/lazy
          deny:
            - {pkg: github.com/rollcast/rollcast/internal, desc: a report is made from result alone}
        client-go:
          list-mode: lax
          files: ["$all", "!**/internal/live/*.go", "!**/test/**", "!$test"]
          deny:
            - {pkg: k8s.io/client-go, desc: only live talks to a cluster}
    misspell:
      mode: restricted
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rollcast/rollcast]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
