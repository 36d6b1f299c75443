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
  guard:
    description: Whether to run the guard, if there is a base.
    default: "true"
  base:
    description: >-
      The branch or commit that the change is compared with; empty to annotate every finding and run no guard.
      The comparison needs the history, so give actions/checkout "fetch-depth: 0".
    # A pull request's base.sha can be older than the commit that the checkout has merged it with.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha }}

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
        BASE: ${{ inputs.base }}
      # The full check is the gate. It prints only if it alone fails, so that a pull request is annotated on what it adds.
      run: |
        if [ -n "$BASE" ]; then
          idlint --format github --service "$SERVICE" --base "$BASE"
          if idlint --service "$SERVICE" >/dev/null 2>&1; then exit 0; fi
        fi
        idlint --format github --service "$SERVICE"
    - name: Guard
      if: ${{ inputs.guard != 'false' && inputs.base != '' && (success() || failure() && steps.check.outcome == 'failure') }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
      run: idlint ratchet guard --base "$BASE"
