#!/usr/bin/env bash
# usage: bench.sh [FOLDER]
# Times `scan` and `lint` on a folder (by default a generated one) beside the floor: hashing
# the same files once. Each baseline runs in the same session, so the ratios carry over between machines.
set -euo pipefail

top=$(cd "$(dirname "$0")/.." && pwd -P)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# 443 skills of about 1,000 words, each with three bundled files.
generate() {
    mkdir -p "$1"/.claude/skills/skill-{1..443}/references
    awk -v root="$1/.claude/skills" '
        function words(count,    text, i) {
            for (i = 1; i <= count; i++)
                text = text vocabulary[int(rand() * rand() * 5000)] (i % 12 ? " " : ".\n")
            return text
        }
        BEGIN {
            srand(1)
            for (i = 0; i < 5000; i++)
                for (n = 3 + int(rand() * 6); n > 0; n--)
                    vocabulary[i] = vocabulary[i] substr("etaoinshrdlucmfwypvbgk", 1 + int(rand() * rand() * 22), 1)
            for (s = 1; s <= 443; s++) {
                file = root "/skill-" s "/SKILL.md"
                description = words(36)
                gsub(/\n/, " ", description)
                printf "---\nname: skill-%d\ndescription: Use when %s\n---\n%s\n", s, description, words(1050) >file
                close(file)
                for (r = 1; r <= 3; r++) {
                    file = root "/skill-" s "/references/part-" r ".md"
                    print words(950) >file
                    close(file)
                }
            }
        }'
}

folder=${1:-$scratch/project}
[[ $# -gt 0 ]] || generate "$folder"
cd "$folder"
mkdir "$scratch/home"
loadout=(env -i HOME="$scratch/home" LOADOUT_SYSTEM_ROOT="$scratch" PATH="$PATH" "$top/build/loadout")

peak_kilobytes() {
    if [[ $(uname) == Darwin ]]; then
        { /usr/bin/time -l "$@" >/dev/null || true; } 2>&1 | awk '/maximum resident/ {print int($1 / 1024)}'
    else
        { /usr/bin/time -f %M "$@" >/dev/null || true; } 2>&1 | tail -n 1
    fi
}

# [PREPARE=COMMAND] [COUNTED=KEY] compare LABEL BASELINE ARGUMENT...: times loadout beside a shell command.
compare() {
    local label=$1 baseline=$2 findings
    shift 2
    # Findings make the exit code 1; anything else that fails must not be timed as a success.
    "${loadout[@]}" "$@" >"$scratch/findings.json" 2>/dev/null || [[ $? == 1 ]]
    findings=$(jq -e "${COUNTED:-.} | length" "$scratch/findings.json")
    hyperfine --style none --warmup 2 --runs "${RUNS:-30}" --prepare "${PREPARE:-true}" --ignore-failure --export-json "$scratch/times.json" \
        "$baseline" "$(printf '%q ' "${loadout[@]}" "$@")" 2>/dev/null
    bash -c "${PREPARE:-true}"
    jq -r --arg name "$label" --argjson findings "$findings" --argjson kilobytes "$(peak_kilobytes "${loadout[@]}" "$@")" \
        '.results | map(.median * 1000) | "\($name): ratio \(.[1] / .[0] * 100 | round / 100)" +
        " (\(.[1] | round) ms against \(.[0] | round) ms), \($kilobytes / 1024 | round) MB at peak, \($findings) results"' \
        "$scratch/times.json"
}

floor='find . -type f -print0 | xargs -0 openssl sha256'
echo "$(find . -type f | wc -l) files, $(getconf _NPROCESSORS_ONLN) cores; medians of ${RUNS:-30} runs"
compare 'scan against the floor' "$floor" scan --json
compare 'lint against the floor' "$floor" lint --json
COUNTED=.skills compare 'status against the floor' "$floor" status --json

# slow_servers COUNT: a project with that many servers, each of which takes a second to start.
slow_servers() {
    local folder=$scratch/servers-$1
    mkdir "$folder"
    cat >"$folder/server.sh" <<'SERVER'
sleep 1
read -r _ && echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}}}}'
read -r _ && read -r _ && echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"'"$1"'","inputSchema":{"type":"object"}}]}}'
SERVER
    jq -n --argjson count "$1" '{mcpServers: ([range($count) | {"s\(.)": {command: "sh", args: ["server.sh", "t\(.)"]}}] | add)}' >"$folder/.mcp.json"
    echo "$folder"
}

# With --ci, a server that fails gives the exit code 2, which stops the benchmark.
RUNS=3 compare '--mcp-connect, 20 servers against 1' \
    "$(printf '%q ' "${loadout[@]}" scan --json --mcp-connect --root "$(slow_servers 1)")" \
    scan --json --ci --mcp-connect --root "$(slow_servers 20)"

# 900 Claude Code sessions of about 1.1 MB. As in real ones, most bytes are tool results, stored twice.
generate_traces() {
    mkdir -p "$1"/-work-project-{0..29}
    perl -e '
        srand 1;
        my @words = map { join "", map { chr 97 + rand 26 } 0 .. 2 + rand 6 } 1 .. 3000;
        my $code = join "", map { $words[rand @words] . (" ", " ", " = ", "(\\\"", "\\\");\\n")[rand 5] } 1 .. 400000;
        sub text { my $text = substr $code, rand 2e6, shift; $text =~ s/^[^a-z]+//; "$text" . "n" }
        for my $session (1 .. 900) {
            my $project = $session % 30;
            open my $out, ">", "$ARGV[0]/-work-project-$project/$session.jsonl" or die $!;
            my $line = 0;
            my $put = sub {
                my ($type, $content, $more) = (@_, "");
                printf $out qq({"isSidechain":false,"type":"%s","message":{"role":"%s","content":%s},%s"uuid":"%d-%d",)
                    . qq("timestamp":"2026-%02d-%02dT10:00:00.%03dZ","cwd":"/work/project-%d","sessionId":"%d"}\n),
                    $type, $type, $content, $more, $session, ++$line, 1 + $session % 9, 1 + $session % 28, $line % 1000, $project, $session;
            };
            while (tell $out < 1_105_000) {
                $put->("user", q(") . text(200) . q(")) if $line % 10 == 0;
                $put->("assistant", q([{"type":"thinking","thinking":") . text(600) . q("}]));
                my ($pick, $id) = (rand 100, "toolu_$session-$line");
                my $call = $pick < 4 ? qq("Skill","input":{"skill":"skill-@{[int rand 40]}"})
                    : $pick < 12 ? qq("mcp__server-@{[int rand 5]}__search","input":{"q":"x"})
                    : q("Bash","input":{"command":") . text(80) . q("});
                $put->("assistant", qq([{"type":"tool_use","id":"$id","name":$call}]));
                my $output = text(100 + 16000 * rand() ** 3);
                $put->("user", qq([{"tool_use_id":"$id","type":"tool_result","content":"$output"}]), qq("toolUseResult":{"stdout":"$output"},));
            }
        }' "$1"
}

traces=$scratch/home/.claude/projects
generate_traces "$traces"
echo "$(du -sm "$traces" | cut -f 1) MB of traces"
COUNTED='.invocations' PREPARE="rm -rf $(printf %q "$scratch/home/.loadout")" RUNS=${RUNS:-10} \
    compare 'cold audit against ripgrep' "rg -uuu -c -F '\"Skill\"' $(printf %q "$traces")" audit --global --json
