# docs/development.md explains these targets, and docs/release.md explains dist.
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# Where .ci/install puts the programs that Debian lacks.
export MUTORERE_TOOLS ?= $(HOME)/.cache/mutorere/tools
export PATH := $(PATH):$(MUTORERE_TOOLS)/bin

.PHONY: run build test race lint lint-go lint-web format e2e vuln dist clean

run:
	go run ./cmd/mutorere serve

build:
	go build -o mutorere ./cmd/mutorere

test:
	go test ./...

race:
	go test -race ./...

lint: lint-go lint-web

lint-go:
	golangci-lint run ./...
	actionlint

lint-web: web/node_modules
	cd web && npm run lint && npm run types

format: web/node_modules
	golangci-lint fmt ./...
	cd web && npm run format

e2e: web/node_modules
	cd web && npm run e2e

web/node_modules: web/package-lock.json
	cd web && npm ci --no-audit --no-fund
	touch $@

clean:
	rm -rf mutorere dist web/test-results
