#!/usr/bin/env bash
# Puts toolcrib on the path of the job's later steps: a release whose checksum holds, or a build of this checkout.
set -euo pipefail

fail() {
  echo "::error title=toolcrib::$1"
  exit 2
}

release='^v?[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$'
version=${INPUT_VERSION:-}
if [ -z "$version" ]; then
  version=source
  # The runner unpacks an action into a folder named for its ref. Inside another action, github.action_ref is that one's.
  ref=${GITHUB_ACTION_PATH%[/\\]}
  ref=${ref##*[/\\]}
  if [[ $ref =~ $release ]]; then version=$ref; fi
fi
[ "$version" != installed ] || exit 0

bin=$(mktemp -d "$RUNNER_TEMP/toolcrib.XXXXXX")

build() {
  command -v go >/dev/null || fail "Building toolcrib needs Go. Add actions/setup-go before this step, or pin the action to a release."
  # The job's own Go settings are for the job's own code.
  (cd "$GITHUB_ACTION_PATH" && GOTOOLCHAIN=auto GOWORK=off GOOS='' GOARCH='' go build -buildvcs=false -mod=readonly -o "$bin/" ./cmd/toolcrib)
}

download() {
  local os arch format=tar.gz
  case "$RUNNER_OS" in
    Linux) os=linux ;;
    macOS) os=darwin ;;
    Windows) os=windows format=zip ;;
    *) fail "There is no release for this system. Set version: source." ;;
  esac
  case "$RUNNER_ARCH" in
    X64) arch=amd64 ;;
    ARM64) arch=arm64 ;;
    *) fail "There is no release for this processor. Set version: source." ;;
  esac
  local archive="toolcrib_${version#v}_${os}_$arch.$format" sha256=(sha256sum) file sum
  cd "$bin"
  for file in checksums.txt "$archive"; do
    curl --fail --silent --show-error --location --retry 3 --output "$file" --url "$INPUT_DOWNLOAD_URL/v${version#v}/$file" ||
      fail "Could not download $file of the release $version."
  done
  command -v sha256sum >/dev/null || sha256=(shasum -a 256)
  sum=$("${sha256[@]}" <"$archive")
  grep -qxF "${sum%% *}  $archive" checksums.txt || fail "$archive does not match its checksum."
  if [ "$format" = zip ]; then unzip -q "$archive"; else tar -xzf "$archive"; fi
}

if [ "$version" = source ]; then
  build
elif [[ $version =~ $release ]]; then
  download
else
  fail "The input version must be a release such as v1.2.3, source or installed."
fi
echo "$bin" >>"$GITHUB_PATH"
