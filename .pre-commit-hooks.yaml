# See docs/ci.md. The stage has its older name, since pre-commit before 3.2 refuses the newer.
- id: loadout-lint
  name: loadout lint
  description: Check the staged files that agents read, and the skills and plugins that they belong to
  entry: scripts/commit-hook.sh lint --skip-unknown
  language: script
  stages: [commit, manual]
  require_serial: true
  exclude: ^- # It would be taken for an option
- id: loadout-scan
  name: loadout scan
  description: Check everything that coding agents load from this repository
  entry: scripts/commit-hook.sh scan --ci --no-home
  language: script
  stages: [commit, manual]
  pass_filenames: false
  always_run: true
