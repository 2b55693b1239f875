# shellcheck shell=bash
# Functions for the commands in tests/e2e.
set -u -o pipefail

# skill FOLDER [DESCRIPTION [BODY [MORE FRONTMATTER]]]: a valid skill named for its folder.
skill() {
    local name=${NAME:-${1##*/}}
    mkdir -p "$1"
    printf -- '---\nname: %s\ndescription: %s\n%b---\n%b\n' "$name" "${2:-Use when $name matters for planning-$name.}" \
        "${4:+$4\n}" "${3:-Steps for $name.}" >"$1/SKILL.md"
}

# put FILE TEXT: the text may hold printf's escapes.
put() {
    mkdir -p "$(dirname "$1")"
    printf '%b\n' "$2" >"$1"
}

# Empties the project and the home folder.
fresh() {
    rm -rf "${ROOT:?}/etc" && find "$ROOT/home" "$ROOT/proj" -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +
}

# The findings as JSON. Exit code 1 only says that there is an error among them.
scan_json() {
    loadout scan --json "$@" || [[ $? == 1 ]]
}

# From here on, each process of this shell gets a minute of processor time and 1 GiB. A sanitizer
# needs many times both, so that build runs the same inputs without the caps.
cap_resources() {
    grep -qaE '__[at]san_init' "$(command -v loadout)" || ulimit -t 60 -d $((1024 * 1024))
}

# pad FILE BYTES [CHARACTER]: lengthens it to that size, by default with line ends.
pad() {
    head -c $(($2 - $(wc -c <"$1"))) /dev/zero | tr '\0' "${3:-\n}" >"$ROOT/padding"
    cat "$ROOT/padding" >>"$1"
}

# repeat COUNT TEXT
repeat() {
    perl -e 'print $ARGV[1] x $ARGV[0]' "$@"
}

# exit_code COMMAND...: prints only that.
exit_code() {
    local status=0
    "$@" >/dev/null 2>&1 || status=$?
    echo "$status"
}

# One line a finding.
findings() {
    scan_json "$@" | jq -r '.[] | "\(.severity) \(.check_id) \(.contributor_names | tojson) \(.harnesses | join(","))"'
}

# finding CHECK: that check's messages, evidence and fixes.
finding() {
    scan_json "${@:2}" | jq -r --arg id "$1" '.[] | select(.check_id == $id) | .message,
        (.evidence[] | "  at \(.file):\(.line // "") \(.text)" | sub(" $"; "")), "  fix: \(.fix_commands[])"'
}

# apply_fixes CHECK: pastes that check's fixes into a shell, apart from those that are advice.
apply_fixes() {
    scan_json | jq -r --arg id "$1" '.[] | select(.check_id == $id) | .fixes[].command // empty' | bash -e
}

# states HARNESS [skills|servers|instructions|subagents|hooks]
states() {
    loadout list --json --harness "$1" 2>/dev/null | jq -r --arg key "${2:-skills}" '.harnesses[0][$key][] |
        "\(.state) \(.name // .event // .path)\(if .reason then ": " + .reason else "" end)"'
}

# on_terminal COLUMNS COMMAND: runs it on a pseudo-terminal.
on_terminal() {
    TERM=xterm SHELL=bash script -qec "stty cols $1; $2" /dev/null | tr -d '\r'
}

# review_with KEYS [SIGNAL]: types the keys into `loadout review` once it asks, or sends it the signal.
review_with() {
    local screen=$ROOT/screen
    : >"$screen"
    # shellcheck disable=SC2016,SC2094 # The inner shell expands these, and the screen is read as it fills.
    {
        until grep -q 'q quit' "$screen"; do sleep 0.02; done
        printf '%b' "$1"
        [[ -z ${2-} ]] || kill -s "$2" "$(<"$ROOT/pid")"
        until grep -q '^terminal' "$screen"; do
            # Too few keys must fail the case, and not hang it.
            ((SECONDS < 120)) || kill "$(<"$ROOT/pid")"
            sleep 0.02
        done
    } | SHELL=bash NO_COLOR=1 script -qefc 'stty cols 200; before=$(stty -g); (echo $BASHPID >"$ROOT/pid"; exec loadout review)
        [[ $(stty -g) == "$before" ]] && echo terminal restored || echo terminal changed' /dev/null >"$screen"
    tr -d '\r\b' <"$screen"
}

# lint_findings [ARGUMENT...]: each finding of `loadout lint`, with the line that it cites first.
lint_findings() {
    { loadout lint --json "$@" || [[ $? == 1 ]]; } |
        jq -r '.[] | "\(.severity) \(.check_id)\(if .evidence[0].line then ":\(.evidence[0].line)" else "" end) \(.message)"'
}

# commit MESSAGE: makes the project a repository if it is none, and commits all of it.
commit() {
    git init --quiet --initial-branch=main 2>/dev/null
    git add --all
    GIT_AUTHOR_DATE='2026-01-01T00:00Z' GIT_COMMITTER_DATE='2026-01-01T00:00Z' \
        git -c user.name=test -c user.email=test@example.com commit --quiet --allow-empty --message "$1"
}

# Hides the short hash of HEAD, which changes with the date as soon as a ledger is committed.
hide_commit() {
    sed "s/$(git rev-parse --short=7 HEAD)/{COMMIT}/g"
}

# serve VARIABLE SCRIPT ARGUMENT...: starts a server of tests/node until this shell ends, and exports
# its address.
serve() {
    local address
    mkfifo "$ROOT/address"
    node "$TESTS/node/$2" "${@:3}" >"$ROOT/address" &
    started+=($!)
    trap 'kill "${started[@]}"' EXIT
    read -r address <"$ROOT/address"
    rm "$ROOT/address"
    export "$1=$address"
}

# server NAME JSON: adds an entry to .mcp.json.
server() {
    [[ -f .mcp.json ]] || echo '{}' >.mcp.json
    jq --arg name "$1" --argjson entry "$2" '.mcpServers[$name] = $entry' .mcp.json >"$ROOT/mcp.json"
    mv "$ROOT/mcp.json" .mcp.json
}

# mock_server NAME SCRIPT ARGUMENT...: adds a stdio server of tests/node.
mock_server() {
    # shellcheck disable=SC2016 # Claude Code's own expansion keeps the path out of fingerprints.
    server "$1" "$(jq -nc '{command: "node", args: $ARGS.positional}' --args -- '${TESTS}/node/'"$2" "${@:3}")"
}

# listed_tools: asks the servers, and prints what each listed or why it did not.
listed_tools() {
    scan_json --mcp-connect 2>/dev/null | jq -r '.[] | select(.check_id == "mcp-connect-failed") | .message, (.evidence[].text | select(. != ""))'
    loadout list --json | jq -r '.harnesses[0].servers[] | select(.tools) |
        "\(.name): \(.tools | if length > 5 then "\(length) tools" else map(.name) | join(" ") end)\(if .instructions then " + instructions" else "" end)"'
}

# count_running: how many of the processes in ./pids have not ended.
count_running() {
    ps -o stat= -p "$(paste -sd, pids)" | grep -vc Z || true
}

# sample_traces AGENT...: puts the recorded traces of those agents into the home folder.
sample_traces() {
    local agent database=$HOME/.local/share/opencode/opencode.db
    for agent; do cp -R "$TESTS/data/traces/$agent"/.[a-z]* "$HOME"; done
    [[ ! -f $database.sql || -f $database ]] || { echo 'PRAGMA journal_mode=WAL;' | cat - "$database.sql" | sqlite3 "$database" >/dev/null; }
}

# trace_message FILE WHEN TYPE CONTENT [MORE]: appends a record to a Claude Code trace. WHEN is a time, or a
# number of days ago. CONTENT and MORE are jq expressions.
trace_message() {
    local file=$HOME/.claude/projects/p/$1.jsonl
    mkdir -p "${file%/*}"
    jq -nc --arg when "$2" --arg type "$3" --arg cwd "${PROJECT:-$ROOT/proj}" --arg session "$1" \
        "{type: \$type, message: {content: ($4)}, cwd: \$cwd, sessionId: \$session,
          timestamp: ((now - (\$when | tonumber) * 86400 | todate)? // \$when)} + ${5:-{\}}" >>"$file"
}

# trace_call FILE WHEN TOOL [INPUT]: the same for a tool call, whose id is $ID.
trace_call() {
    trace_message "$1" "$2" assistant "[{type: \"tool_use\", id: \"${ID:-}\", name: \"$3\", input: ${4:-{\}}}]"
}

# uses [ARGUMENT...]: one line an invocation.
uses() {
    loadout audit --json "$@" | jq -r '.invocations[] |
        "\(.source_line // "-") \(if .server then .server + "/" else "" end)\(.name) \(.detection)\(if .sidechain then " sidechain" else "" end)"'
}

# request TOOL [ARGUMENTS]: a line for `loadout mcp`.
request() {
    printf '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":%s}}\n' "$1" "${2:-{\}}"
}

# tool TOOL [ARGUMENTS [FLAG...]]: the text of that call's result, which must fit the tool's outputSchema.
tool() {
    { echo '{"jsonrpc":"2.0","id":0,"method":"tools/list"}' && request "${@:1:2}"; } | loadout mcp "${@:3}" |
        jq -rn --arg name "$1" '(input.result.tools | map(select(.name == $name))[0].outputSchema) as $schema | input.result |
            .content[0].text, (.structuredContent // empty | . as $result | $schema.properties | to_entries[] |
                select(.value.type != ($result[.key] | type)) | error("\(.key) does not fit the outputSchema"))'
}

# Each command has a shell of its own, so a case keeps its functions and variables in a file of its tree.
if [[ -f $ROOT/helpers.sh ]]; then
    # shellcheck source=/dev/null
    . "$ROOT/helpers.sh"
fi
