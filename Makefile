.PHONY: build test docs dist

# Without VERSION, the program reports the version that Go records from the checkout.
LDFLAGS = -s -w$(if $(VERSION), -X github.com/tfclash/tfclash/cmd/internal/cli.version=$(VERSION))
# The race detector needs a C compiler, and Go turns cgo off where there is none.
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

build:
	go build -ldflags='$(LDFLAGS)' -o bin/tfclash ./cmd/tfclash

test:
	go test $(RACE) ./...

docs:
	go run ./cmd/internal/gendocs

# PLATFORMS="linux/amd64" narrows it, and VERSION=v1.2.3 overrides `git describe`.
dist:
	go run ./cmd/internal/dist -version "$(VERSION)" $(PLATFORMS)
