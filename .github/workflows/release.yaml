name: Release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
permissions:
  contents: read
jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          # go.mod names the oldest patch that works. The newest has the fixes to the standard library.
          go-version: "1.26"
          check-latest: true
          cache: false
      - run: go test ./...
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - uses: actions/attest-build-provenance@v2
        with:
          subject-checksums: dist/checksums.txt

  # Installs what was published, as a user of the action would.
  verify:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          version: ${{ github.ref_name }}
          download-url: ${{ github.server_url }}/${{ github.repository }}/releases/download
          working-directory: examples/shop
          base: HEAD
      - name: Install the packages
        shell: bash
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
        run: |
          gh release download "$GITHUB_REF_NAME" --pattern '*.whl' --pattern '*.tgz' --dir packed
          python -m pip install --no-index --find-links packed --pre --target wheel toolcrib
          PYTHONPATH=wheel python -c 'import toolcrib; toolcrib.lint("examples/shop/catalog").assert_passed()'
          platform=$(node -p 'process.platform + "-" + process.arch')
          npm install --offline --prefix installed "./packed/toolcrib-${GITHUB_REF_NAME#v}.tgz" ./packed/toolcrib-"$platform"-*.tgz
          installed/node_modules/.bin/toolcrib lint --config examples/shop/toolcrib.yaml
