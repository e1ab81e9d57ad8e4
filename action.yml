name: rollcast
description: Forecast what Kubernetes will do with your manifests, and annotate the findings
inputs:
  paths:
    description: Files, folders, charts or kustomizations, one on each line
    default: .
  base:
    description: A git ref that has been fetched. With it, only new findings are reported
    default: ""
  fail-on:
    description: error, warning, note or never
    default: error
  with:
    description: With base, the deploy tool, if it is not the one that each target suggests
    default: ""
  timeout:
    description: With base, that tool's timeout, such as 10m
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - shell: bash
      run: go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/rollcast" ./cmd/rollcast
    - shell: bash
      # Inputs go through the environment, so that they are never read as shell.
      env:
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        WITH: ${{ inputs.with }}
        TIMEOUT: ${{ inputs.timeout }}
      run: |
        paths=()
        while IFS= read -r path; do
          if [ -n "$path" ]; then paths+=("$path"); fi
        done <<<"$PATHS"
        command=(check)
        if [ -n "$BASE" ]; then command=(diff --base "$BASE" --with "$WITH" --timeout "$TIMEOUT"); fi
        "$RUNNER_TEMP/rollcast" "${command[@]}" -o markdown -- "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" || true
        "$RUNNER_TEMP/rollcast" "${command[@]}" -o github --fail-on "$FAIL_ON" -- "${paths[@]}"
