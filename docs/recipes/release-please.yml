name: Release
on:
  push:
    branches: [main]
permissions:
  contents: write
  issues: write
  pull-requests: write
concurrency: release-please
jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: googleapis/release-please-action@v4
        id: release
      - if: steps.release.outputs.prs_created == 'true'
        uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - if: steps.release.outputs.prs_created == 'true'
        uses: actions/setup-node@v5
        with:
          node-version: 24
      - if: steps.release.outputs.prs_created == 'true'
        run: npm ci
      - if: steps.release.outputs.prs_created == 'true'
        name: Stamp the release pull requests
        env:
          PRS: ${{ steps.release.outputs.prs }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          for branch in $(node -p 'JSON.parse(process.env.PRS).map((pr) => pr.headBranchName).join(" ")'); do
            git switch "$branch"
            npx release-floors --apply --if-bumped --commit
            git push origin "$branch"
          done
