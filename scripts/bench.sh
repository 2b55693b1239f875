#!/usr/bin/env bash
# usage: [PROGRAM=FILE] [RUNS=30] [PARTS='scan agents ...'] bench.sh [FOLDER]
# Times each command beside a baseline in the same run, so that the ratios carry over between
# machines. FOLDER has skills in .claude/skills; by default 443 are generated. PROGRAM is the one to
# time, such as a release's; by default it is build/loadout.
set -euo pipefail

top=$(cd "$(dirname "$0")/.." && pwd -P)
program=${PROGRAM:-$top/build/loadout}
[[ $program == /* ]] || program=$PWD/$program
[[ -x $program ]] || { echo "bench.sh: $program is not a program" >&2 && exit 1; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# shellcheck source=scripts/bench-inputs.sh
. "$top/scripts/bench-inputs.sh"

[[ $# -gt 0 ]] || generate_skills "$scratch/project" 443
folder=$(cd "${1:-$scratch/project}" && pwd -P)
mkdir "$scratch/home"
loadout=(env -i HOME="$scratch/home" LOADOUT_SYSTEM_ROOT="$scratch" PATH="$PATH" "$program")
floor='find . -type f -print0 | xargs -0 openssl sha256'

quoted() {
    printf '%q ' "$@"
}

peak_kilobytes() {
    if [[ $(uname) == Darwin ]]; then
        { /usr/bin/time -l "$@" >/dev/null || true; } 2>&1 | awk '/maximum resident/ {print int($1 / 1024)}'
    else
        { /usr/bin/time -f %M "$@" >/dev/null || true; } 2>&1 | tail -n 1
    fi
}

# [PREPARE=COMMAND] race LABEL BASELINE COMMAND [REMARK]: the ratio of two shell commands' medians.
race() {
    hyperfine --style none --warmup 2 --runs "${RUNS:-30}" --prepare "${PREPARE:-true}" --ignore-failure \
        --export-json "$scratch/times.json" "$2" "$3" 2>/dev/null
    jq -r --arg name "$1" --arg remark "${4-}" --argjson scale "${SCALE:-1}" '.results | map(.median * 1000) |
        "\($name): ratio \(.[1] / .[0] / $scale * 100 | round / 100) (\(.[1] * 10 | round / 10) ms against \(.[0] * 10 | round / 10) ms)\($remark)"' \
        "$scratch/times.json"
}

# [COUNTED=KEY] compare LABEL BASELINE ARGUMENT...: races loadout, and gives its memory and results.
compare() {
    local label=$1 baseline=$2 results kilobytes
    shift 2
    # Findings make the exit code 1; anything else that fails must not be timed as a success.
    "${loadout[@]}" "$@" >"$scratch/output.json" 2>/dev/null || [[ $? == 1 ]]
    results=$(jq -e "${COUNTED:-.} | length" "$scratch/output.json")
    bash -c "${PREPARE:-true}"
    kilobytes=$(peak_kilobytes "${loadout[@]}" "$@")
    race "$label" "$baseline" "$(quoted "${loadout[@]}" "$@")" ", $((kilobytes / 1024)) MB at peak, $results results"
}

bench_scan() {
    cd "$folder"
    echo "$(find . -type f | wc -l) files"
    compare 'scan against the floor' "$floor" scan --json
    compare 'lint against the floor' "$floor" lint --json
    COUNTED=.skills compare 'status against the floor' "$floor" status --json
}

bench_agents() {
    mkdir -p "$scratch"/{one,six}/.claude "$scratch"/six/{.agents,.codex,.gemini,.github/skills,.opencode,.pi}
    ln -s "$folder/.claude/skills" "$scratch/one/.claude/skills"
    ln -s "$folder/.claude/skills" "$scratch/six/.claude/skills"
    ln -s ../.claude/skills "$scratch/six/.agents/skills"
    compare "$("${loadout[@]}" list --json --root "$scratch/six" | jq '.harnesses | length') agents against one" \
        "$(quoted "${loadout[@]}" scan --json --root "$scratch/one")" scan --json --root "$scratch/six"
}

bench_small() {
    local skills=("$folder"/.claude/skills/*)
    mkdir -p "$scratch/small/.claude/skills"
    cp -R "${skills[@]:0:30}" "$scratch/small/.claude/skills"
    cd "$scratch/small"
    compare '30 skills against the floor' "$floor" scan --json
}

bench_growth() {
    local count kind few=$scratch/443
    generate_skills "$few" 443
    echo "443 generated skills: $(($(peak_kilobytes "${loadout[@]}" scan --json --root "$few") / 1024)) MB at peak"
    while read -r count kind; do
        generate_skills "$scratch/many" "$count" "$kind"
        RUNS=${RUNS:-5} SCALE=$(jq -n "$count / 443") compare "$count $kind against 443, for each skill" \
            "$(quoted "${loadout[@]}" scan --json --root "$few")" scan --json --root "$scratch/many" </dev/null
        rm -r "$scratch/many"
    done <<<$'4430 distinct\n20000 distinct\n5000 alike\n5000 one-description'
}

# Without .git there is no search, so the difference between the two scans is its cost.
bench_monorepo() {
    local scan
    generate_monorepo "$scratch/monorepo"
    cd "$scratch/monorepo"
    scan=$(quoted "${loadout[@]}" scan --json)
    echo "$(rg --files --hidden | wc -l) files, $("${loadout[@]}" list --json --harness claude-code |
        jq '.harnesses[0] | .instructions + .skills | map(select(.nested_in)) | length') nested items"
    hyperfine --style none --warmup 2 --runs "${RUNS:-30}" --ignore-failure --export-json "$scratch/times.json" \
        --prepare true 'rg --files' --prepare true "$scan" --prepare 'rm -rf .git' "$scan" 2>/dev/null
    jq -r '.results | map(.median * 1000) | (.[1] - .[2]) as $added |
        "nested files against rg --files: ratio \($added / .[0] * 100 | round / 100) (\($added | round) ms added against \(.[0] | round) ms)"' \
        "$scratch/times.json"
    cd "$scratch"
    rm -r monorepo
}

# Before each run the faults come back: a value that needs quotes, in every skill.
bench_fix() {
    generate_skills "$scratch/broken" 1000
    perl -pi -e 's/^description: /description: Note: /' "$scratch"/broken/.claude/skills/*/SKILL.md
    local restore
    restore="cd $(quoted "$scratch") && rm -rf home/.loadout mended && cp -R broken mended && sync"
    cd "$scratch"
    bash -c "$restore"
    COUNTED=.steps PREPARE=$restore RUNS=${RUNS:-10} compare 'fixing 1,000 files against a scan' \
        "$(quoted "${loadout[@]}" scan --json --root mended)" fix --yes --json --root mended
    rm -r broken mended home/.loadout
}

# Nothing has changed upstream. With --ci, any other answer gives an exit code that stops the benchmark.
bench_update() {
    local n repository baseline=true
    generate_skills "$scratch/hundred" 100
    mkdir "$scratch/updated"
    cd "$scratch/updated"
    for n in {0..9}; do
        repository=$scratch/upstream-$n
        git init --quiet "$repository"
        mv "$scratch"/hundred/.claude/skills/*"$n" "$repository"
        git -C "$repository" add --all
        git -C "$repository" -c user.name=bench -c user.email=bench@example.com commit --quiet --message skills
        "${loadout[@]}" add "file://$repository" --harness claude-code >/dev/null
        baseline+=" && $(quoted git ls-remote "file://$repository")"
    done
    "${loadout[@]}" update --check --ci >/dev/null
    COUNTED=.skills compare 'update --check against ten git ls-remote' \
        "$baseline" \
        update --check --json
    rm -rf "$scratch/home/.loadout"
}

bench_tokens() {
    cd "$scratch"
    find "$folder" -name SKILL.md -exec cat {} + >text
    race 'token counter against openssl sha256' 'openssl sha256 text' "$(quoted "$top/build/count_tokens" text)" \
        ", $(wc -c <text) bytes, $("$top/build/count_tokens" text) tokens"
}

bench_servers() {
    slow_servers "$scratch/one-server" 1
    slow_servers "$scratch/servers" 20
    # With --ci, a server that fails gives the exit code 2, which stops the benchmark.
    RUNS=3 compare '--mcp-connect, 20 servers against 1' \
        "$(quoted "${loadout[@]}" scan --json --mcp-connect --root "$scratch/one-server")" \
        scan --json --ci --mcp-connect --root "$scratch/servers"
}

bench_mcp() {
    local count
    generate_skills "$scratch/served" 3
    cd "$scratch/served"
    echo '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}' >../hello
    RUNS=200 race 'MCP start-up to the first reply against a bare process' "$(quoted "$(type -P true)") <../hello" \
        "HOME=$(quoted "$scratch/home") LOADOUT_SYSTEM_ROOT=$(quoted "$scratch") $(quoted "$program") mcp <../hello"
    for count in 1000 10000; do
        mixed_calls "$count" >../calls
        echo "$count MCP calls: $(peak_kilobytes "${loadout[@]}" mcp <../calls) kB at peak"
    done
    "${loadout[@]}" mcp <../calls 2>/dev/null | jq -sr '"\(length) replies, \(map(select(.result.isError == false)) | length) of them results"'
}

# The skill that is typed into has the median size. Its diagnostics include those that involve the others.
bench_lsp() {
    local file
    cd "$folder"
    file=$(wc -c .claude/skills/*/SKILL.md | sort -n | awk '{paths[NR] = $2} END {print paths[int(NR / 2)]}')
    hyperfine --style none --shell none --warmup 2 --runs "${RUNS:-30}" --ignore-failure --export-json "$scratch/times.json" \
        "$(quoted "${loadout[@]}" scan --json)" 2>/dev/null
    node "$top/tests/node/lsp-typing.js" "${EDITS:-10000}" "$file" "${loadout[@]}" |
        jq -r --argjson scan "$(jq '.results[0].median * 1000' "$scratch/times.json")" --arg edits "${EDITS:-10000}" '
            "a keystroke against a scan: ratio \(.milliseconds / $scan * 1000 | round / 1000) (\(.milliseconds * 10 | round / 10) ms against \($scan * 10 | round / 10) ms)",
            "kB after each tenth of \($edits) edits: \(.kilobytes | map(tostring) | join(" "))"'
}

bench_audit() {
    local traces=$scratch/home/.claude/projects
    generate_traces "$traces"
    cd "$scratch"
    echo "$(du -sm "$traces" | cut -f 1) MB of traces"
    COUNTED=.invocations PREPARE="rm -rf $(quoted "$scratch/home/.loadout")" RUNS=${RUNS:-10} \
        compare 'cold audit against ripgrep' "rg -uuu -c -F '\"Skill\"' $(quoted "$traces")" audit --global --json
    rm -r "$scratch"/home/.{claude,loadout}
}

echo "$(getconf _NPROCESSORS_ONLN) cores"
for part in ${PARTS:-scan agents small growth monorepo fix update tokens servers mcp lsp audit}; do "bench_$part"; done
