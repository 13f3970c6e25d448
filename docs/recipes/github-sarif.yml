name: Version notes
on:
  push:
    branches: [main]
permissions:
  actions: read # for the upload, in a private repository
  contents: read
  security-events: write
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: OWNER/release-floors@v0.3.1
        with:
          command: audit
          sarif-file: release-floors.sarif
      - if: ${{ !cancelled() }} # findings fail the step above
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: release-floors.sarif
          category: release-floors
