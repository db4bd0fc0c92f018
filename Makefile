export PATH := $(PATH):$(CURDIR)/.tools/gitea/bin:$(CURDIR)/.tools/golangci-lint/bin:$(CURDIR)/.tools/geckodriver/bin
export CGO_ENABLED := 0

UNIT_TESTS = $(shell find extension/test -name '*.test.ts')

.PHONY: build demo test lint generate dist clients bench soak apps fuzz

build:
	go build -o bin/drawbridge ./cmd/drawbridge

demo:
	@scripts/install.sh demo
	@$(MAKE) --no-print-directory build
	bin/drawbridge demo

# The browser tests build the binary themselves, where Go's test cache cannot see it change.
test:
	@scripts/install.sh test
	npx tsx --test --test-reporter=dot $(UNIT_TESTS)
	go test ./cmd/... ./internal/... ./extension/... ./packaging/...
	go test -count=1 -p 1 -timeout 60m ./e2e/...

lint:
	@scripts/install.sh lint
	go vet ./...
	npx tsc
	PATH="$(PATH)" golangci-lint run ./...
	npx biome ci .

generate:
	go generate ./internal/...

# ONLY=linux_amd64, .deb or extension builds just the files whose names contain it. Bundles need Node, for their validator.
dist:
	go run ./packaging $(ONLY)

# Real coding agents against a scripted model. They take over 1 GB, so this is outside CI.
clients:
	@scripts/install.sh clients
	go test -count=1 -tags clients -timeout 30m ./e2e/clients/applications

# BENCH="-sections peers -repeats 3" runs a part.
bench:
	@scripts/install.sh bench
	go run ./bench $(BENCH)

soak:
	@scripts/install.sh test
	go test -count=1 -tags soak -timeout 60m -v -run Soak ./e2e

# APPS=wagtail/firefox/risky/publish runs a part: application, browser, policy, task. An empty level means all.
apps:
	@scripts/install.sh apps
	go test -count=1 -tags apps -timeout 60m -v -run 'Test/$(APPS)' ./apps

FUZZ_TIME ?= 45s

# Go fuzzes one target at a time, and each package has one.
fuzz:
	@scripts/install.sh test
	FUZZ_FACTOR=100 npx tsx --test --test-reporter=dot $(UNIT_TESTS)
	for file in $$(grep -rl '^func Fuzz' internal); do \
		go test ./$$(dirname $$file) -run '^$$' -fuzz . -fuzztime $(FUZZ_TIME) -fuzzminimizetime 10x || exit; \
	done
