# Builds the release, tries it on each system, and publishes it if a tag started the run.
# `make tag` makes that tag. Publishing to npm needs the secret NPM_TOKEN.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: make release
      - if: github.ref_type == 'tag'
        run: scripts/release-tag.sh check "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: build/dist

  use:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {platform: linux-x86_64, runner: ubuntu-24.04}
          - {platform: linux-arm64, runner: ubuntu-24.04-arm}
          - {platform: macos-arm64, runner: macos-15}
          - {platform: macos-x86_64, runner: macos-15-intel}
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: build/dist
      - run: npm ci --prefix tests/node
      - run: tests/dist.sh build/dist "$PLATFORM"
      - if: matrix.platform == 'linux-x86_64'
        name: The same on Alpine
        run: |
          docker run --rm --volume "$PWD:/loadout:ro" alpine:3 sh -c \
            'apk add bash curl jq npm && /loadout/tests/dist.sh /loadout/build/dist linux-x86_64-musl'

  windows:
    needs: build
    runs-on: windows-2025
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: build/dist
      - run: tests/dist-windows.sh build/dist
      - name: Put loadout on PATH
        run: |
          unzip -q build/dist/loadout-*-windows-x86_64.zip -d build/program
          cygpath -aw build/program >>"$GITHUB_PATH"
      - name: Pasted fixes and completions, in PowerShell 7
        shell: pwsh
        run: ./tests/powershell/run.ps1
      - name: The same in Windows PowerShell
        shell: powershell
        run: ./tests/powershell/run.ps1
      - name: A skill for the Action to lint
        run: |
          mkdir -p build/notes
          printf '%s\r\n' --- 'name: notes' 'description: Use when writing release notes.' --- 'List the changes.' >build/notes/SKILL.md
          sed -i '/^windows-/d' packaging/pinned.txt # That release is not published yet.
      - uses: ./
        with:
          command: lint
          paths: build/notes
          fail-on: error
          sarif: build/notes.sarif

  cases:
    needs: build
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: build/dist
      - run: make test-tools
      - run: tests/dist-cases.sh build/dist "linux-$(uname -m | sed s/aarch64/arm64/)"

  publish:
    if: github.ref_type == 'tag'
    needs: [use, windows, cases]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: build/dist
      - name: To GitHub
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / {wanted = $2 == version; next} wanted' CHANGELOG.md >build/notes.md
          find build/dist -type f -exec gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file build/notes.md {} +
      - name: To npm, the launcher last
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          cd build/dist/npm
          for package in ./*-linux-*.tgz ./*-darwin-*.tgz ./*-win32-*.tgz; do
            npm publish --access public --provenance "$package"
            rm "$package"
          done
          npm publish --access public --provenance ./*.tgz
