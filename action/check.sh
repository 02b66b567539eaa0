#!/usr/bin/env bash
# Runs toolcrib review for the GitHub Action. Inputs arrive in the environment, so none is ever read as shell code or an option.
set -euo pipefail

fail() {
  echo "::error title=toolcrib::$1"
  printf '## toolcrib: could not run\n\n%s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
  exit 2
}

fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@"; }
is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
has_commit() { git rev-parse --verify --quiet --end-of-options "$1^{commit}" >/dev/null; }

# Given the commit that is checked out, leaves out of a pull request what others have put on its base branch.
narrow_base() {
  if [ "$1" = "${EVENT_HEAD:-}" ]; then
    base=$base...
  elif [ "$1" != "${GITHUB_SHA:-}" ]; then
    return 0
  elif [ "${GITHUB_EVENT_NAME:-}" = pull_request_target ]; then
    fail "On pull_request_target the checkout is not the pull request. Run this check on the pull_request event."
  elif [[ ${GITHUB_REF:-} == refs/pull/*/merge ]]; then
    # The trial merge may be onto a later commit than the event names.
    base=$(git cat-file commit HEAD | awk '/^parent / && !found { print $2; found = 1 }')
  fi
}

# Sets base to a revision that is in the clone, or to nothing.
find_base() {
  local unfetched="The base revision cannot be fetched. Give actions/checkout fetch-depth: 0, or leave it its credentials."
  base=${INPUT_BASE:-${EVENT_BASE:-}}
  # The push that makes a branch comes after a commit of zeros.
  if [[ $base =~ ^(none|0*)$ ]]; then
    base=
    return
  fi
  git rev-parse --git-dir >/dev/null 2>&1 || fail "There is no repository here. Add actions/checkout before this step."
  local head
  head=$(git rev-parse HEAD)
  if [ -z "${INPUT_BASE:-}" ]; then narrow_base "$head"; fi
  local tip=${base%...} depth=()
  if [ "$tip" != "$base" ] && is_shallow; then
    # Finding where two branches part takes the history of both.
    fetch --unshallow origin "$head" || fail "$unfetched"
  fi
  if has_commit "$tip"; then return; fi
  if [ "$tip" = "$base" ] && is_shallow; then depth=(--depth=1); fi
  if fetch ${depth[@]+"${depth[@]}"} --end-of-options origin "${tip#origin/}"; then
    base=$(git rev-parse FETCH_HEAD)${base#"$tip"}
  elif [[ -z ${INPUT_BASE:-} && ${GITHUB_EVENT_NAME:-} == push ]]; then
    echo "::warning title=toolcrib::The commit before this push cannot be fetched, so nothing is compared."
    base=
  else
    fail "$unfetched"
  fi
}

# Lists the tools afresh, and notes whether the manifest had fallen behind.
refresh() {
  local status=0
  fresh=true
  toolcrib pull --check "$@" || status=$?
  if [ "$status" = 1 ]; then
    stale=true
    # The checkout is thrown away, and the review is to say what a shorter list breaks.
    toolcrib pull --force "$@" || fail "The server's tools could not be listed. The log says why."
  elif [ "$status" != 0 ]; then
    fail "The server's tools could not be listed. The log says why."
  fi
}

manifests=()
while read -r line; do
  line=${line%$'\r'}
  if [ -n "$line" ]; then manifests+=("${line/#-/./-}"); fi
done <<<"${INPUT_MANIFEST:-}"

shared=(${INPUT_CONFIG:+"--config=$INPUT_CONFIG"} ${INPUT_NAME:+"--name=$INPUT_NAME"})
sources=(${manifests[@]+"${manifests[@]}"})
stale=false
fresh=
find_base

if [ -n "${INPUT_COMMAND:-}" ]; then
  server=(-- bash -c "$INPUT_COMMAND")
  case ${#manifests[@]} in
    0) sources=("${server[@]}") ;;
    1) refresh ${shared[@]+"${shared[@]}"} "--output=${manifests[0]}" "${server[@]}" ;;
    *) fail "The input command goes with one manifest." ;;
  esac
else
  case ${INPUT_PULL:-false} in
    true) refresh ${INPUT_CONFIG:+"--config=$INPUT_CONFIG"} ;;
    false) ;;
    *) fail "The input pull must be true or false." ;;
  esac
fi

results=$(mktemp -d "$RUNNER_TEMP/toolcrib.XXXXXX")
summary=$results/summary.md
status=0
toolcrib review --format=github "--report=markdown=$summary" "--report=json=$results/review.json" \
  ${base:+"--base=$base"} \
  ${fresh:+--fresh} \
  ${INPUT_TARGET:+"--target=${INPUT_TARGET// /}"} \
  ${INPUT_FAIL_ON:+"--fail-on=$INPUT_FAIL_ON"} \
  ${INPUT_FAIL_ON_CHANGE:+"--fail-on-change=$INPUT_FAIL_ON_CHANGE"} \
  ${INPUT_MAX_TOKEN_GROWTH:+"--max-token-growth=$INPUT_MAX_TOKEN_GROWTH"} \
  ${INPUT_SARIF:+"--report=sarif=$INPUT_SARIF"} \
  ${shared[@]+"${shared[@]}"} ${sources[@]+"${sources[@]}"} || status=$?
[ "$status" -le 1 ] || fail "toolcrib review could not run. The log says why."

if $stale; then
  advice="The committed manifest is not what the server lists. Run toolcrib pull, and commit the result."
  echo "::error title=stale-manifest::$advice"
  printf '## toolcrib: failed\n\n%s\n%s\n' "$advice" "$(tail -n +2 "$summary")" >"$summary"
  status=1
fi
cat "$summary" >>"$GITHUB_STEP_SUMMARY"
printf 'summary=%s\njson=%s\n' "$summary" "$results/review.json" >>"$GITHUB_OUTPUT"
exit "$status"
