# Both need loadout on PATH. See docs/ci.md.
- id: loadout-lint
  name: loadout lint
  description: Check the skills, plugins, marketplaces and MCP configs that the staged files belong to
  entry: loadout lint --skip-unknown
  language: system
  require_serial: true
  exclude: ^- # It would be taken for an option
- id: loadout-scan
  name: loadout scan
  description: Check everything that coding agents load from this repository
  entry: loadout scan --ci --no-home
  language: system
  pass_filenames: false
  always_run: true
