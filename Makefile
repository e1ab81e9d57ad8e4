GOLANGCI_LINT_VERSION := v2.15.0
GORELEASER_VERSION := 2.11.2
ACTIONLINT_VERSION := 1.7.12
KUBE_SCORE_VERSION := v1.20.0
KUBERNETES_VERSION := 1.34.3
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/rollcast
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
GORELEASER := $(TOOLS)/goreleaser-$(GORELEASER_VERSION)/bin/goreleaser
ACTIONLINT := $(TOOLS)/actionlint-$(ACTIONLINT_VERSION)/bin/actionlint
KUBE_SCORE := $(TOOLS)/kube-score-$(KUBE_SCORE_VERSION)/kube-score

export ROLLCAST_KUBE_BIN ?= $(TOOLS)/kubernetes-$(KUBERNETES_VERSION)/bin
SEEDS ?= 1-120
FUZZTIME ?= 1m

.PHONY: build test test-page site lint generate scenarios conformance bench bench-cluster fuzz kube goreleaser actionlint release

build:
	go build -o bin/rollcast ./cmd/rollcast

test:
	@# The test of `go install` takes the whole module graph from the cache.
	go mod download
	PATH="$(dir $(GORELEASER)):$(dir $(ACTIONLINT)):$$PATH" go test -timeout=20m $$(go list ./... | grep -v /test/conformance)
	@# Alone, as a control plane needs the machine; -v shows the notice when it is skipped.
	go test -v ./test/conformance
	$(MAKE) test-page

test-page:
	@if command -v npm >/dev/null && { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null; then \
		$(MAKE) build site && cd web && npx playwright test; \
	else \
		echo "SKIP: the page's tests need npm and Chromium on PATH"; test -z "$$CI"; \
	fi

# Inlining makes these larger, and the page spends little time in them.
NOT_INLINED := k8s.io/... github.com/fxamacker/... ./internal/report/... ./internal/forecast

site: web/node_modules
	GOOS=js GOARCH=wasm go build -trimpath -ldflags='-s -w' $(foreach package,$(NOT_INLINED),-gcflags=$(package)=-l) -o bin/engine.wasm ./web/wasm
	cd web && npx vite build --logLevel=warn

web/node_modules: web/package-lock.json
	cd web && npm ci --no-audit --no-fund
	touch $@

conformance:
	go test -v -count=1 -timeout=2h ./test/conformance -seeds=$(SEEDS) -at-once=8 -times

bench: $(KUBE_SCORE)
	go test -run=NONE -bench='Check|Release' -benchtime=1x ./test/bench -kube-score=$(KUBE_SCORE) -corpus="$(abspath $(CORPUS))"
	PATH="$(ROLLCAST_KUBE_BIN):$$PATH" go test -run=NONE -bench=Repository -benchtime=1x ./test/bench -repository="$(abspath $(REPOSITORY))"

bench-cluster:
	go test -run=NONE -bench='Largest|Shapes' -benchtime=1x -timeout=1h ./test/bench

fuzz:
	@set -e; for package in $$(go list ./...); do for target in $$(go test -list='^Fuzz' $$package | grep ^Fuzz); do \
		go test $$package -run=NONE -fuzz="^$$target\$$" -fuzztime=$(FUZZTIME) -fuzzminimizetime=100x; \
	done; done

# A copy without history has no commit.
CHECKOUT_VERSION = $(shell git describe --tags --exact-match 2>/dev/null || echo v0.0.0-g$$(git rev-parse --short HEAD 2>/dev/null || echo unknown))
RELEASE_VERSION = $(or $(VERSION),$(CHECKOUT_VERSION))

release: site $(GORELEASER)
	@echo "$(RELEASE_VERSION)" | grep -qE '^v[0-9]+\.[0-9]+\.[0-9]+(-[[:alnum:]_.]+)?$$' || \
		{ echo 'release: "$(RELEASE_VERSION)" is not a version such as v1.2.0, which krew needs' >&2; exit 1; }
	rm -rf dist/release
	VERSION="$(RELEASE_VERSION)" URL="$(URL)" $(GORELEASER) release --snapshot --clean
	mkdir dist/release
	cp dist/goreleaser/rollcast_v* dist/goreleaser/krew/rollcast.yaml dist/release
	cp dist/index.html dist/release/rollcast_$(RELEASE_VERSION).html
	cd dist/release && sha256sum $$(LC_ALL=C ls) >checksums.txt

goreleaser: $(GORELEASER)

$(GORELEASER):
	micromamba create -q -y -p $(dir $(@D)) -c conda-forge goreleaser=$(GORELEASER_VERSION)

actionlint: $(ACTIONLINT)

$(ACTIONLINT):
	micromamba create -q -y -p $(dir $(@D)) -c conda-forge actionlint=$(ACTIONLINT_VERSION) shellcheck

kube: $(ROLLCAST_KUBE_BIN)/kustomize

$(ROLLCAST_KUBE_BIN)/kustomize:
	micromamba create -q -y -p $(dir $(ROLLCAST_KUBE_BIN)) -c conda-forge \
		kubernetes-server=$(KUBERNETES_VERSION) kubernetes-client=$(KUBERNETES_VERSION) etcd kubernetes-helm kustomize

lint: $(GOLANGCI_LINT) web/node_modules
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	GOOS=js GOARCH=wasm go build -o /dev/null ./web/wasm
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run ./web/wasm
	@# The core must stay small enough for a browser, and free of I/O.
	@deps=$$(go list -deps ./web/engine) && ! echo "$$deps" | grep -E '^net/http$$|^k8s.io/(api|client-go)/|/rollcast/internal/(cli|source|render|live)$$'
	cd web && npx eslint . && npx tsc

generate:
	go generate ./...
	go run ./cmd/rollcast explain -o markdown >docs/rules.md
	go test ./test -run TestOutputSchemas -write-schemas

scenarios:
	go test ./test -run TestScenarios -update

$(GOLANGCI_LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

$(KUBE_SCORE):
	GOBIN=$(@D) go install github.com/zegl/kube-score/cmd/kube-score@$(KUBE_SCORE_VERSION)
