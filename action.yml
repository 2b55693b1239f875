name: loadout
description: Check what coding agents load from a repository, or lint the skills and plugins that it publishes
inputs:
  command:
    description: scan, for what agents load here; or lint, for what the repository publishes
    default: scan
  paths:
    description: The folder to scan, or the paths to lint, one a line
    default: .
  fail-on:
    description: warn or error
    default: warn
  base:
    description: For scan, a commit to compare with, so that only new findings count
    default: ""
  sarif:
    description: A file to write SARIF to
    default: ""
runs:
  using: composite
  steps:
    - name: Get loadout
      id: get
      shell: bash
      # A revision that pins no program for this system builds one, but Windows has no tools for that.
      run: |
        program=$("$GITHUB_ACTION_PATH/scripts/prebuilt.sh")
        if [[ -z $program && $RUNNER_OS == Windows ]]; then
          program=$(command -v loadout) || {
            echo "::error title=loadout::This revision pins no program for Windows. Use a release, or put loadout on PATH."
            exit 2
          }
        elif [[ -z $program ]]; then
          make -C "$GITHUB_ACTION_PATH"
          program=$GITHUB_ACTION_PATH/build/loadout
        fi
        echo "folder=${program%/*}" >>"$GITHUB_OUTPUT"
    - name: Run loadout
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SARIF: ${{ inputs.sarif }}
        LOADOUT_FOLDER: ${{ steps.get.outputs.folder }}
      run: PATH="$LOADOUT_FOLDER:$PATH" "$GITHUB_ACTION_PATH/scripts/action.sh"
