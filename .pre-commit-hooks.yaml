# Each hook checks the whole catalog, so it takes no file names. Without a toolcrib.yaml, name the manifests in args.
- id: toolcrib-lint
  name: toolcrib lint
  description: Find what will confuse a model, break a client or do harm
  entry: toolcrib lint
  language: golang
  files: &catalogs (?i)\.(json|jsonl|jsonc|ndjson|snap|ya?ml)$
  pass_filenames: false

# This one always runs, as pre-commit leaves deleted files out when it matches names.
- id: toolcrib-diff
  name: toolcrib diff
  description: Refuse a commit that breaks the tools' callers
  entry: toolcrib diff --base HEAD
  language: golang
  always_run: true
  pass_filenames: false

- id: toolcrib-lint-system
  name: toolcrib lint
  description: toolcrib-lint, with the toolcrib that is already installed
  entry: toolcrib lint
  language: system
  files: *catalogs
  pass_filenames: false

- id: toolcrib-diff-system
  name: toolcrib diff
  description: toolcrib-diff, with the toolcrib that is already installed
  entry: toolcrib diff --base HEAD
  language: system
  always_run: true
  pass_filenames: false
