# shellcheck shell=bash
# Functions for the cases that log in to tests/node/oauth-server.js.

# Starts it, and makes it the project's server 'tides'. curl plays a user who agrees at once.
start_tides() {
    fresh
    serve URL oauth-server.js
    # shellcheck disable=SC2016 # Claude Code's own expansion keeps the port out of the output.
    server tides '{"type": "http", "url": "${URL}/mcp"}'
    export BROWSER='curl --silent --location'
}

# set_mode NAME VALUE
set_mode() {
    curl --silent --get --data-urlencode "$1=$2" "$URL/set"
}

# ask PATH
ask() {
    curl --silent "$URL/$1"
}

# What the server has seen since this was last called.
seen() {
    ask log | sed 's/^/  server: /'
}

hide_ports() {
    sed -E 's/(127\.0\.0\.1|localhost)(:|%3A)[0-9]+/\1\2PORT/g'
}

# login ARGUMENT...: its outcome, without the lines on the way there.
login() {
    loadout login "$@" 2>&1 | grep -vE '^(loadout: (logging in|your browser|waiting for)|http|$)' | hide_ports
}

log_in_quietly() {
    loadout login "${1:-tides}" >/dev/null 2>&1 && ask log >/dev/null
}

# Asks the servers afresh, and prints their tools, or what is wrong and its cure.
connect() {
    rm -rf .loadout/cache
    finding mcp-connect-failed --mcp-connect 2>/dev/null | sed '/^  at /d' | hide_ports
    loadout list --json | jq -r '.harnesses[0].servers[] | select(.tools) | "\(.name): \(.tools[].name)"'
}

# printed_address FILE: waits for a login in the background to print the address there.
printed_address() {
    until grep -s '^http' "$1"; do
        ((SECONDS < 120)) || return 1
        sleep 0.02
    done
}

free_port() {
    node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(s.address().port); s.close(); })'
}
