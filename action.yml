name: toolcrib
description: Check what a change does to the agents that use your MCP tools
branding:
  icon: check-circle
  color: orange

inputs:
  manifest:
    description: Manifests or directories to check, one a line. By default the servers of toolcrib.yaml.
  command:
    description: A shell command that starts the server on stdio. Its tools are listed afresh, and a stale manifest fails the check.
  pull:
    description: Whether to list afresh the servers of toolcrib.yaml, by running the commands and opening the URLs that it names.
    default: "false"
  name:
    description: The server's name, for a single manifest or command.
  config:
    description: The config file. By default the nearest toolcrib.yaml.
  base:
    description: The revision to compare with, or "none". By default the base of the pull request or merge group, or the commit before the push.
  target:
    description: The APIs and hosts whose limits apply, separated by commas.
  fail-on:
    description: The severity of a new finding that fails the check (error, warning or note).
  fail-on-change:
    description: The level of a change that fails the check (breaking, risky, safe or never).
  max-token-growth:
    description: The most that the catalog's cost may grow, as a number of tokens or a percentage.
  sarif:
    description: A file to write every finding to, for code scanning.
  working-directory:
    description: Where to run.
    default: .
  version:
    description: >-
      A release to download, such as v1.2.3; "source" to build this action's checkout with the runner's Go; or "installed"
      for the toolcrib on the path. By default the release that the action is pinned to, and otherwise "source".
  download-url:
    description: Where releases are kept, each in a directory named after its tag.
    default: https://github.com/toolcrib/toolcrib/releases/download

outputs:
  summary:
    description: The path of the Markdown summary, which fits in a comment.
    value: ${{ steps.check.outputs.summary }}
  json:
    description: The path of the result as JSON.
    value: ${{ steps.check.outputs.json }}

runs:
  using: composite
  steps:
    - name: Install toolcrib
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_DOWNLOAD_URL: ${{ inputs.download-url }}
    - name: Check the tools
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
      env:
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha }}
        INPUT_MANIFEST: ${{ inputs.manifest }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PULL: ${{ inputs.pull }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FAIL_ON_CHANGE: ${{ inputs.fail-on-change }}
        INPUT_MAX_TOKEN_GROWTH: ${{ inputs.max-token-growth }}
        INPUT_SARIF: ${{ inputs.sarif }}
