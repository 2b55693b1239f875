# A gate for pull requests. Copy it to .github/workflows/, and put the repository and commit that
# you take loadout from in place of OWNER/loadout@COMMIT.
name: loadout
on: pull_request
permissions:
  contents: read
jobs:
  scan:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/loadout@COMMIT
        with:
          base: ${{ github.event.pull_request.base.sha }}
