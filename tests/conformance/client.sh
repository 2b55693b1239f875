#!/usr/bin/env bash
# usage: client.sh URL
# The suite's client: a user who adds the server to a project, logs in, and asks for its tools. If
# the scan asks for another login, that is done once more. curl plays the browser.
set -euo pipefail
url=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/home" "$scratch/project/.git"
cd "$scratch/project"
export HOME=$scratch/home LOADOUT_SYSTEM_ROOT=$scratch BROWSER='curl --silent --location'
jq -n --arg url "$url" '{mcpServers: {tested: {type: "http", url: $url}}}' >.mcp.json

given() {
    jq -r ".$1 // empty" <<<"${MCP_CONFORMANCE_CONTEXT:-null}"
}

# The address of the metadata document is one that the suite expects, and that no one fetches.
words=(tested)
case $MCP_CONFORMANCE_SCENARIO in
auth/basic-cimd) words+=(--client-metadata https://conformance-test.local/client-metadata.json) ;;
auth/pre-registration) words=("$url" --client-id "$(given client_id)") ;;
auth/client-credentials-jwt)
    given private_key_pem >"$scratch/key.pem"
    words=("$url" --client-credentials --client-key "$scratch/key.pem")
    ;;
auth/client-credentials-*) words=("$url" --client-credentials) ;;
esac

for _ in 1 2; do
    LOADOUT_CLIENT_ID=$(given client_id) LOADOUT_CLIENT_SECRET=$(given client_secret) "$LOADOUT" login "${words[@]}"
    failure=$("$LOADOUT" scan --mcp-connect --json | jq -c '.[] | select(.check_id == "mcp-connect-failed") | [.message, .fix_commands]')
    [[ -n $failure ]] || exit 0
    echo "$failure" >&2
    [[ $failure == *'loadout login tested'* ]] || break
done
exit 1
