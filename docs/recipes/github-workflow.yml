name: Floors
on:
  push:
    branches: [main]
  pull_request:
    types: [opened, edited, reopened, synchronize]
permissions:
  contents: read
jobs:
  floors:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # all history and tags, which the proof reads
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - run: npx release-floors
      - if: github.event_name == 'pull_request'
        env:
          # Through the environment, so that it stays text. GitHub squashes a lone commit under its own title.
          TITLE: ${{ github.event.pull_request.commits > 1 && github.event.pull_request.title || '' }}
        run: npx release-floors preview --subject="$TITLE"
