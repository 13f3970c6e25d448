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
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      # A pull request made with GITHUB_TOKEN starts no workflow, so an unstamped one can be merged unchecked.
      - name: Stop at a merged release that is unstamped
        run: |
          npx release-floors --apply --if-bumped
          git diff --exit-code
      - uses: googleapis/release-please-action@v4
        id: release
      - if: steps.release.outputs.releases_created == 'true'
        name: Check the new tags
        run: |
          git fetch --tags origin
          npx release-floors
      - if: steps.release.outputs.prs_created == 'true'
        name: Stamp the release pull requests
        env:
          PRS: ${{ steps.release.outputs.prs }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git fetch --tags origin
          for branch in $(node -p 'JSON.parse(process.env.PRS).map((pr) => pr.headBranchName).join(" ")'); do
            git switch --force-create "$branch" "origin/$branch"
            npx release-floors --apply --if-bumped --commit
            git push origin "$branch"
          done
          git switch "$GITHUB_REF_NAME"
