SHELL := bash
.DEFAULT_GOAL := help

TOOLS := $(CURDIR)/.tools
# Debian keeps nginx in /usr/sbin, which is not on an ordinary user's PATH.
export PATH := $(TOOLS)/bin:$(PATH):/usr/sbin
# The linter's cache holds absolute paths, so one shared with another checkout reports that one's files.
export GOLANGCI_LINT_CACHE := $(TOOLS)/lint-cache

GOLANGCI_LINT := $(TOOLS)/golangci-lint@v2.12.2/golangci-lint
GOTESTSUM := $(TOOLS)/gotestsum@v1.13.0/gotestsum
GOVULNCHECK := $(TOOLS)/govulncheck@v1.10.0/govulncheck
$(GOLANGCI_LINT): PACKAGE := github.com/golangci/golangci-lint/v2/cmd/golangci-lint
$(GOTESTSUM): PACKAGE := gotest.tools/gotestsum
$(GOVULNCHECK): PACKAGE := golang.org/x/vuln/cmd/govulncheck

MODULES := . $(patsubst %/go.mod,%,$(wildcard */go.mod */*/go.mod))
NPM_PACKAGES := web/node_modules/.installed
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
FUZZTIME ?= 30s

# Runs a command in every Go module, and fails at the end if it failed in any.
in-modules = status=0; for module in $(MODULES); do (cd $$module && $(1)) || status=1; done; exit $$status

# Compiling is a large part of a first run. The checks need no debugging information, and libraries compile a third
# faster without inlining. Every stage has the same flags, so that they share what is compiled.
QUICK_COMPILE := -gcflags=all=-dwarf=false -ldflags=-w \
	$(foreach host,github.com google.golang.org,'-gcflags=$(host)/...=-dwarf=false -l')
test check test-go test-short test-web test-browser lint-go bundle-check: export GOFLAGS += $(QUICK_COMPILE)

.PHONY: help build bundle format setup check test lint lint-go lint-web tidy-check typecheck bundle-check
.PHONY: test-go test-short test-web test-browser fuzz chaos soak bench screenshots win-rates vuln dist clean

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

build: ## build ./fortyrace, which needs Go alone
	CGO_ENABLED=0 go build -trimpath -ldflags '-X main.version=$(VERSION)' ./cmd/fortyrace

bundle: $(NPM_PACKAGES) ## rebuild web/dist and the wire types, after changing web/ or a type that is sent
	go run ./web/bundle

format: $(NPM_PACKAGES) ## format the Go and the TypeScript
	$(call in-modules,go fmt ./...)
	cd web && npm run --silent format

setup: ## install what the tests need, or say what to install
	@scripts/setup.sh

check: $(NPM_PACKAGES) ## the inner loop: lint, types and the quick Go tests
	@scripts/stages.sh 'test-short' 'lint-web typecheck lint-go'

# Go compiles while the packages are installed, which leaves a core idle.
test: ## install what is missing, then run every check and test
	@go build ./... & $(MAKE) --no-print-directory setup $(NPM_PACKAGES); status=$$?; wait; exit $$status
	@scripts/stages.sh \
		'lint-web typecheck bundle-check test-web test-browser' \
		'test-go' \
		'tidy-check lint-go'

lint: lint-go tidy-check lint-web typecheck bundle-check ## the five checks below

lint-go: $(GOLANGCI_LINT) ## gofmt, go vet and golangci-lint
	$(call in-modules,GOGC=200 nice $(GOLANGCI_LINT) run --allow-serial-runners --config $(CURDIR)/.golangci.yml ./...)

tidy-check: ## fail if go mod tidy would change something
	$(call in-modules,go mod tidy -diff)

lint-web: $(NPM_PACKAGES) ## Biome
	cd web && npm run --silent lint

typecheck: $(NPM_PACKAGES) ## the TypeScript compiler
	cd web && npm run --silent typecheck

bundle-check: $(NPM_PACKAGES) ## fail if the committed bundle is stale
	go run ./web/bundle -check

# The tests of these packages start no goroutine, which leaves the race detector nothing to find.
SEQUENTIAL := fortyrace/server/internal/race fortyrace/web/bundle
# The detector makes the solver fifteen times slower, so it watches the solver's own memory in the solver's tests alone.
SOLVER := fortyrace/engine/solver
other-packages = $$(go list ./... | grep -vxF $(addprefix -e ,$(SEQUENTIAL) $(SOLVER)))

# go vet is left to lint-go. The solver's long searches, and a migration's kills at every write, run only without the race detector.
# Several packages mostly wait for Redis or the disk, so more run at once than a small machine has cores.
test-go: setup $(GOTESTSUM) ## the Go tests under the race detector; a skipped test fails
	$(call in-modules,$(CURDIR)/scripts/gotest.sh $(GOTESTSUM) -race -gcflags=$(SOLVER)=-race=false -vet=off -p 4 -count=1 -timeout=20m $(other-packages))
	scripts/gotest.sh $(GOTESTSUM) -race -vet=off -count=1 $(SOLVER)
	scripts/gotest.sh $(GOTESTSUM) -vet=off -count=1 $(SOLVER) $(SEQUENTIAL)
	scripts/gotest.sh $(GOTESTSUM) -vet=off -count=1 -run KilledAtAnyWrite ./server/internal/migrate

test-short: ## the quick Go tests, without the race detector; unchanged packages come from Go's cache
	$(call in-modules,go test -short ./...)

test-web: $(NPM_PACKAGES) ## the browser client's unit tests
	cd web && npm run --silent test:unit

test-browser: setup $(NPM_PACKAGES) ## the pages in Chromium, Firefox and WebKit, against the real program
	cd web && npm run --silent test:e2e

fuzz: ## run each fuzz test for FUZZTIME (30s)
	scripts/fuzz.sh $(FUZZTIME)

chaos: setup ## a thousand faults against three servers and Redis, checking that no move is lost
	go test ./server/internal/chaos -run TestNothingIsLostUnderFaults -count=1 -v -timeout 30m -faults 1000

soak: ## a few minutes of play, watching for leaks
	go test ./server -run '^$$' -bench Soak -benchtime 1x -timeout 30m

bench: ## ten minutes beside other servers, on Linux with Redis and Node 22.18+: see docs/performance.md
	cd server/bench/colyseus && npm ci --engine-strict --no-audit --no-fund
	cd server/bench && go run . -plot ../../docs/performance.svg

screenshots: setup bundle ## take the pictures in docs/images again
	cd web && npm run --silent screenshots

win-rates: $(NPM_PACKAGES) ## measure how often each game can be won, for the game menus and docs/rules.md; takes most of an hour
	go run ./cmd/fortyrace solve --all --seeds 1-400 --effort 400000 --threads 1 --timeout 0s --json > web/winRates.tmp
	mv web/winRates.tmp web/src/rules/winRates.json
	cd web && npm run --silent win-rates
	go run ./web/bundle

vuln: $(GOVULNCHECK) ## look for known vulnerabilities; needs the Go vulnerability database
	$(GOVULNCHECK) ./...

dist: ## release archives and their checksums, in dist/
	scripts/dist.sh $(VERSION)

clean: ## remove what was built or installed in this folder
	rm -rf fortyrace dist .tools web/node_modules web/test-results

# A tool's folder names its version, so that a new pin installs it again.
pinned = $(lastword $(subst @v, ,$(@D)))
go-install = GOBIN=$(@D) nice go install $(PACKAGE)@v$(pinned)

$(GOTESTSUM) $(GOVULNCHECK):
	$(go-install)

# Building this one takes minutes, so conda-forge's build is taken where it can be had.
$(GOLANGCI_LINT):
	micromamba create --quiet --yes --prefix $(@D)/conda --override-channels --channel conda-forge golangci-lint=$(pinned) 2>/dev/null \
		&& ln -s conda/bin/golangci-lint $@ || $(go-install)

# Removed first, because npm ci would empty the folder that a link points to.
$(NPM_PACKAGES): web/package-lock.json
	rm -rf web/node_modules
	cd web && npm ci --no-audit --no-fund
	touch $@
