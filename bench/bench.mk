# The benchmarks. docs/performance.md says what each measures. The Makefile includes this.
.PHONY: bench faults

bench: test-libraries test-models build $(LOCAL_CLUSTER) ## Measure everything: make bench PHOTOS=folder-of-JPEGs [FORMATS=folder] [ONLY='ingest pages']
	@test -d '$(PHOTOS)' || { echo 'Name a folder of camera JPEGs: make bench PHOTOS=...'; exit 2; }
	go build -o .tools/bench/ ./bench/...
	bench/run.sh '$(PHOTOS)' '$(or $(FORMATS),$(PHOTOS))' $(ONLY)

faults: test-libraries ## Run the fault test with 200 faults on each profile
	ALBUMEN_TEST_FAULTS=200 go test -count=1 -timeout 2h -v ./internal/testkit/chaos
	ALBUMEN_TEST_FAULTS=200 ALBUMEN_TEST_PROFILE=cluster go test -count=1 -timeout 2h -v ./internal/testkit/chaos
