name: release-floors
description: Checks version floors and annotations against the changelog and the git tags.
branding:
  icon: tag
  color: green
inputs:
  command:
    description: check, audit, list, since, preview or validate.
    default: check
  cwd:
    description: The project's folder.
    default: .
  base:
    description: For audit and preview, the ref that a pull request merges into.
  deadlines:
    description: For audit, true also reports the promised removals that are overdue.
  missing:
    description: For audit, true also reports new public declarations that have no annotation.
  subject:
    description: For preview, the title of the squash commit.
  args:
    description: More arguments, one on each line. No shell reads them.
  sarif-file:
    description: Write the findings to this file as SARIF, and not to the log.
runs:
  using: composite
  steps:
    - name: Build release-floors
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/bin/release-floors.cjs ]; then node scripts/prepare.mjs; fi
    - name: Run release-floors
      shell: bash
      # Inputs go through the environment, so that they stay text.
      env:
        COMMAND: ${{ inputs.command }}
        CWD: ${{ inputs.cwd }}
        BASE: ${{ inputs.base }}
        DEADLINES: ${{ inputs.deadlines }}
        MISSING: ${{ inputs.missing }}
        SUBJECT: ${{ inputs.subject }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        run=(node "$GITHUB_ACTION_PATH/dist/bin/release-floors.cjs" "$COMMAND" "--cwd=$CWD")
        if [ -n "$BASE" ]; then run+=("--base=$BASE"); fi
        if [ "$DEADLINES" = true ]; then run+=(--deadlines); fi
        if [ "$MISSING" = true ]; then run+=(--missing); fi
        if [ -n "$SUBJECT" ]; then run+=("--subject=$SUBJECT"); fi
        if [ -n "$SARIF_FILE" ]; then
          run+=(--format=sarif)
          exec >"$SARIF_FILE"
        fi
        while IFS= read -r line; do
          if [ -n "$line" ]; then run+=("$line"); fi
        done <<<"$ARGS"
        "${run[@]}"
