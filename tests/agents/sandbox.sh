#!/usr/bin/env bash
# usage: sandbox.sh AGENTS OUTPUT COMMAND...
# Runs COMMAND where a real agent can see nothing of this machine and reach nothing but loopback:
# an empty environment, no home, an /etc of its own, and the checkout read-only. AGENTS is the
# folder that npm installed them in. Only OUTPUT outlives the run, as /output.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
agents=$1 output=$2
shift 2
if [[ $(uname) != Linux ]]; then
    echo "The sandbox needs Linux." >&2
    exit 2
fi

# Copilot wants root certificates even for plain HTTP.
system=()
for path in /usr /bin /lib /lib64 /etc/ld.so.cache /etc/alternatives /etc/ssl/certs /etc/pki/ca-trust; do
    system+=(--ro-bind-try "$path" "$path")
done

# The user is root inside, because Gemini skips machine-wide settings that root does not own.
exec nice bwrap --unshare-user --uid 0 --gid 0 --unshare-net --unshare-pid --unshare-ipc \
    --die-with-parent "${system[@]}" --proc /proc --dev /dev --tmpfs /tmp \
    --ro-bind "$checkout" "$checkout" --ro-bind "$agents" /agents --bind "$output" /output --chdir /tmp \
    env -i PATH=/agents/node_modules/.bin:/usr/bin:/bin "$@"
