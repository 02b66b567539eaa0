# Each hook checks the whole catalog, so it takes no file names. Without a toolcrib.yaml, name the manifests in args.
# They always run, as an edit to any source file, or a deletion, can leave a snapshot stale.
- id: toolcrib-lint
  name: toolcrib lint
  description: Find what will confuse a model, break a client or do harm
  entry: toolcrib lint
  language: golang
  always_run: true
  pass_filenames: false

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
  always_run: true
  pass_filenames: false

- id: toolcrib-diff-system
  name: toolcrib diff
  description: toolcrib-diff, with the toolcrib that is already installed
  entry: toolcrib diff --base HEAD
  language: system
  always_run: true
  pass_filenames: false
