name: idlint
description: Check that a repository keeps to its identifier standard, and that a change does not loosen it.

inputs:
  working-directory:
    description: Where to run. Every package at or below it is checked.
    default: .
  service:
    description: Check only this service of the policy.
    default: ""
  check:
    description: Whether to check the code.
    default: "true"
  base:
    description: >-
      The commit or branch that the guard compares with; empty for no guard.
      The guard needs the history, so give actions/checkout "fetch-depth: 0".
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}

runs:
  using: composite
  steps:
    - name: Build idlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # idlint cannot read code for a newer Go than its own, so it is built with the Go that the project selects.
      run: |
        GOTOOLCHAIN="$(go env GOVERSION | cut -d' ' -f1)+auto" GOWORK=off GOFLAGS=-buildvcs=false GOBIN="$RUNNER_TEMP/idlint" \
          go install -C "$GITHUB_ACTION_PATH" ./cmd/idlint
        echo "$RUNNER_TEMP/idlint" >>"$GITHUB_PATH"
    - name: Check
      id: check
      if: inputs.check != 'false'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SERVICE: ${{ inputs.service }}
      run: idlint --format github --service "$SERVICE"
    - name: Guard
      if: ${{ inputs.base != '' && (success() || failure() && steps.check.outcome == 'failure') }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
      run: idlint ratchet guard --base "$BASE"
