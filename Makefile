TOOLCRIB := bin/toolcrib
SHOP := --config examples/shop/toolcrib.yaml
BENCH := go test -run '^$$' -timeout 60m -bench
# Programs that the checks need, installed on demand.
DEVTOOLS := $(CURDIR)/.cache/devtools/bin
export PATH := $(PATH):$(DEVTOOLS)

PYTHON := $(CURDIR)/.cache/devtools/python/bin

.PHONY: build packages demo test race e2e check bench corpus accuracy fuzz generate

build:
	go build -o $(TOOLCRIB) ./cmd/toolcrib

# PACK=--all builds for every platform.
packages:
	.ci/install node python python-packages npm-packages
	$(PYTHON)/python packages/pack.py $(PACK)

demo: build
	$(TOOLCRIB) lint examples/flawed/tools.yaml; test $$? -eq 1
	$(TOOLCRIB) lint $(SHOP)
	$(TOOLCRIB) tokens $(SHOP)
	$(TOOLCRIB) index build $(SHOP) -o bin/shop.crib
	$(TOOLCRIB) search bin/shop.crib "where is the parcel" --route support --role clerk
	@echo 'The same request, without the notes of a language model and then with them:'
	mkdir -p bin/no-notes && $(TOOLCRIB) index build $(SHOP) --notes bin/no-notes -o bin/plain.crib
	$(TOOLCRIB) search bin/plain.crib "she moved house, send it somewhere else" --route support --role clerk -k 1
	$(TOOLCRIB) search bin/shop.crib "she moved house, send it somewhere else" --route support --role clerk -k 1
	$(TOOLCRIB) search bin/shop.crib "把投诉升级给主管" --route support --role clerk

test:
	go test ./...

race:
	go test -race ./...

e2e:
	.ci/install node python python-packages npm-packages chromium firefox actionlint goreleaser opa valkey llama-server
	go test -tags e2e -count=1 -timeout 40m -v ./e2e

check:
	.ci/install golangci-lint shellcheck node python python-packages npm-packages
	go vet -tags e2e ./...
	GOOS=windows go vet ./...
	GOOS=darwin go vet ./...
	golangci-lint run
	$(PYTHON)/ruff check
	$(PYTHON)/ruff format --check packages
	cd packages/python && $(PYTHON)/mypy
	npm run --prefix packages/npm --silent check
	packages/npm/node_modules/.bin/oxlint --deny-warnings e2e/testdata
	@# The page's scripts are joined into one, so each has names that only another uses.
	packages/npm/node_modules/.bin/oxlint --deny-warnings --allow no-unused-vars internal/report/html/assets
	shellcheck .ci/* action/*.sh testdata/corpus/pull

bench: packages
	$(BENCH) 'Commands|Library|Interfaces' ./internal/testkit/bench
	$(BENCH) 'Search$$|TenThousandTools$$|O200k' -cpu 1 -p 1 ./internal/testkit/bench ./index ./internal/tokencount/internal/bpe
	$(BENCH) ServeOverhead -tags e2e ./e2e

corpus: build
	testdata/corpus/pull

# Scores the work tree on the corpus and on any further FOLDERS, and shows what has changed since the commit BASE.
BASE := HEAD
accuracy: build
	rm -rf .cache/base && mkdir -p .cache/base && git archive $(BASE) | tar -x -C .cache/base
	go build -C .cache/base -o toolcrib ./cmd/toolcrib
	go run ./internal/testkit/accuracy -base .cache/base/toolcrib $(FLAGS) .cache/corpus/tuning .cache/corpus/untuned $(FOLDERS)

fuzz:
	.ci/fuzz 30s

# Rewrites generated pages and the output shown in the docs and tests.
generate:
	go test ./cmd/toolcrib ./internal/lint/rules ./internal/project/config ./internal/model/hosts ./internal/diff -update
