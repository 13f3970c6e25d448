- id: release-floors
  name: release-floors
  description: Checks version floors against the changelog and the git tags.
  language: node
  entry: release-floors
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
- id: release-floors-audit
  name: release-floors audit
  description: Checks the annotations that a commit adds, such as @since, against the git tags.
  language: node
  entry: release-floors audit
  args: [--staged]
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
