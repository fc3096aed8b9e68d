VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS = -s -w -X albumen/internal/kit/version.Version=$(VERSION)
GOLANGCI_LINT = .tools/golangci-lint-v2.15.0/golangci-lint
OAPI_CODEGEN = .tools/oapi-codegen-v2.9.0/oapi-codegen
WEB_SOURCES = $(shell find web -type f -not -path 'web/node_modules/*' -not -path 'web/dist/*' -not -path 'web/test-results/*' -not -name '*.go')
GENERATED = docs/openapi.json docs/settings.md web/src internal/cli/client/generated.go
LOCAL_CLUSTER = .tools/localcluster
# The packages whose tests depend on the profile. The longest come first, so that none of them is left to run alone at the end.
PROFILE_PACKAGES = $(shell go list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./... | awk '/ .*internal\/testkit\/(apptest|localcluster)/ { print $$1 }')
LONGEST_PACKAGES = $(addprefix albumen/, internal/api internal/testkit/chaos internal/testkit/clustertest cmd/storage-batch internal/cli)
CLUSTER_TESTS = $(LONGEST_PACKAGES) $(filter-out $(LONGEST_PACKAGES), $(PROFILE_PACKAGES))
# The journeys in which the browser talks to the store, or reads what it has just written. Go's tests cover the cluster's other differences.
CLUSTER_JOURNEYS = core.spec upload.spec upload-interruptions.spec viewer.spec links.spec members.spec phones.spec

.PHONY: help run build test test-race test-asan cluster test-cluster test-cluster-web lint generate fixture check-generated libraries test-libraries test-models

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: build ## Build and serve, with the caller's ALBUMEN_* variables
	@exec bin/storage-api

build: libraries web/dist/index.html ## Put the programs in bin/
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

# `make lint` runs go vet's checks, so the tests don't run them again.
test: test-libraries test-models build ## Run every test
	go test -vet=off ./...
	cd web && npm test
	@$(MAKE) --no-print-directory test-cluster test-cluster-web test-proxy JOURNEYS='$(CLUSTER_JOURNEYS)'

# These two compile everything again, so they skip what only slows the compiler, and run only the tests that they add most to.
INSTRUMENTED_TEST = go test -vet=off -gcflags=all=-dwarf=false $(if $(ONLY_COMPILE),-exec=true)
RACE_PACKAGES = $(addprefix ./internal/, store/db store/lease store/lock store/cache store/outbox kit/coalesce kit/reconnect)

test-race: export CGO_CFLAGS = -O0
test-race: test-libraries ## Look for data races in the concurrent parts, and in the server
	$(INSTRUMENTED_TEST) -race $(RACE_PACKAGES)
	$(INSTRUMENTED_TEST) -race ./internal/media/sandbox ./internal/api -run 'Races|Together|ComeAndGo|Child|Death'

test-asan: test-libraries ## Run the C under AddressSanitizer
	$(INSTRUMENTED_TEST) -asan ./internal/media/quickjpeg ./internal/media/picture
	$(INSTRUMENTED_TEST) -asan ./internal/media/sandbox -run 'EveryStillFormat|BadFiles|GreyAndCMYK|HEIC|RAW|Poster'

cluster: build $(LOCAL_CLUSTER) ## Serve on MySQL, Redis, RabbitMQ and S3, all on this machine
	@exec $(LOCAL_CLUSTER) bin/storage-api

test-cluster: test-libraries test-models build $(LOCAL_CLUSTER) ## Run only the Go tests on the cluster profile
	@$(LOCAL_CLUSTER) -test go test -vet=off -count=1 -timeout 20m -p 3 $(CLUSTER_TESTS)

test-cluster-web: test-libraries test-models build $(LOCAL_CLUSTER) ## Run only the browser journeys on the cluster profile
	@$(LOCAL_CLUSTER) -test npm --prefix web run test:journeys -- --project=chromium $(JOURNEYS)

$(LOCAL_CLUSTER): go.mod $(wildcard internal/testkit/localcluster/*.go internal/testkit/localcluster/run/*.go)
	go build -o $@ ./internal/testkit/localcluster/run

lint: libraries web/node_modules $(GOLANGCI_LINT) ## Run the linters and the type checkers
	$(GOLANGCI_LINT) run
	cd deploy/compose/store && $(abspath $(GOLANGCI_LINT)) run
	cd web && npm run lint && npm run check

generate: libraries web/node_modules $(OAPI_CODEGEN) ## Write the OpenAPI document, both clients' types and the settings page again
	go run ./cmd/storage-api openapi > docs/openapi.json.new && mv docs/openapi.json.new docs/openapi.json
	go run ./cmd/storage-api settings > docs/settings.md
	cd web && npm run generate
	cd internal/cli/client && $(abspath $(OAPI_CODEGEN)) -config generate.yaml $(abspath docs/openapi.json)

fixture: test-libraries ## Keep an installation of the current schema, which every later version must open
	go test -count=1 ./cmd/storage-batch -run TestKeptInstallations -regenerate

check-generated: generate
	@git diff --exit-code -- $(GENERATED) || { echo 'These are out of date: run `make generate` and commit the result.'; exit 1; }

libraries:
	@scripts/system-libraries.sh

test-libraries:
	@scripts/system-libraries.sh test

# The tests would install the models themselves, but the first to ask might run out of time.
test-models: test-libraries
	@go run ./internal/testkit/modeltest/fetch >/dev/null

web/node_modules: web/package-lock.json
	cd web && npm ci --no-audit --no-fund
	@touch $@

web/dist/index.html: web/node_modules $(WEB_SOURCES)
	cd web && npm run build

$(GOLANGCI_LINT):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(lastword $(subst -, ,$(@D)))

$(OAPI_CODEGEN):
	GOBIN=$(abspath $(@D)) go install github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@$(lastword $(subst -, ,$(@D)))

include deploy/deploy.mk bench/bench.mk
