.PHONY: build test

build:
	go build -ldflags='-s -w' -o bin/tfclash ./cmd/tfclash

test:
	go test -race ./...
