name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          # go.mod names the oldest patch that works. The newest has the fixes to the standard library.
          go-version: "1.26"
          check-latest: true
      - run: .ci/run
