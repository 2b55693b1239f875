# shellcheck shell=bash
# Functions for the installer's cases. A case loads them in its helpers.sh with: . "$TESTS/manage-helpers.sh"

# Whatever goes wrong, git stays off the network.
export GIT_ALLOW_PROTOCOL=file

# repository NAME SKILL...: makes or extends the git repository $ROOT/NAME, with those skills in it.
repository() {
    local name
    for name in "${@:2}"; do skill "$ROOT/$1/skills/$name"; done
    (cd "$ROOT/$1" && commit "skills ${*:2}" 2>/dev/null)
}

# on_github NAME: has git fetch github.com/example/NAME from that repository.
on_github() {
    git config --global "url.file://$ROOT/$1.insteadOf" "https://github.com/example/$1.git"
}

# rows COMMAND...: what the command did for each skill and harness.
rows() {
    loadout "$@" --json | jq -r '(.installed // .synchronized // .results)[], .skipped[]? |
        "\(.action) \(.skill) \(.harness) \(.dest | ltrimstr(env.PWD + "/"))" | sub(" +$"; "")'
}

# Hides hashes, commits and counts of tokens, which no case here is about.
hide_numbers() {
    sed -E -e "s|$ROOT|{ROOT}|g" -e 's/\b[0-9a-f]{8,}\b/HASH/g' \
        -e 's/about [0-9,]+ tokens at each start, of [0-9,]+/about N tokens at each start, of N/'
}

# quietly COMMAND...: only its diagnostics and its exit code.
quietly() {
    loadout "$@" >/dev/null
}

# Every name, mode and byte of the current folder, except for what git is told to ignore.
fingerprint() {
    local ignored=(-path ./.git -o -regex '\./\.loadout/\(tmp\|backups\|audit\.jsonl\|\.gitignore\|\.loadout\.tmp\)')
    {
        find . \( "${ignored[@]}" \) -prune -o ! -path ./.loadout -printf '%p %y %m %l\n'
        find . \( "${ignored[@]}" \) -prune -o -type f -exec cksum {} +
    } | sort | cksum
}

# refused COMMAND...: its message, without what git or a library said, and its exit code. It must change nothing.
refused() {
    local before status=0
    before=$(fingerprint)
    loadout "$@" 2>&1 >/dev/null | sed -e 's/\(git says\|is damaged\).*/\1 .../' | hide_numbers || status=$?
    [[ $(fingerprint) == "$before" ]] || echo 'THE PROJECT CHANGED'
    echo "-> $status"
}

# files [FOLDER...]: the files and links there.
files() {
    find "${@:-.}" \( -name .git -o -name audit.jsonl -o -name changes -o -name .gitignore \) -prune -o \
        -type l -printf '%p -> %l\n' -o -type f -print | sed 's|^\./||' | LC_ALL=C sort
}

# states_of: each skill's state in `loadout status`.
states_of() {
    loadout status --json "$@" | jq -r '.skills[] | "\(.name) \(.status)"'
}

# health [ARGUMENT...]: the checks behind `loadout status`, what it says to run, and its verdict under --ci.
health() {
    loadout status --ci "$@" | sed -nE 's/^  [0-9a-f]{4,} ([a-z-]+):.*/\1/p; s/^  (loadout .*)/\1/p; /[Hh]ealthy\.$/p'
}

# tar_of FILE NAME...: a tar of a valid SKILL.md and of members with exactly these names.
tar_of() {
    # shellcheck disable=SC2016 # Perl's own variables.
    perl -e '
        sub member {
            my ($name, $text) = @_;
            my $head = pack "a100 a8 a8 a8 a12 a12 A8 a1 a100 a8 a247", $name, "0000644", 0, 0, sprintf("%011o", length $text), 0, "", 0, "", "ustar\x0000", "";
            substr($head, 148, 7) = sprintf "%06o\0", unpack "%32C*", $head;
            print $head, $text, "\0" x (-length($text) % 512);
        }
        member "demo/SKILL.md", "---\nname: demo\ndescription: Use when testing.\n---\nHi\n";
        member $_, "x" for @ARGV;
        print "\0" x 1024' "${@:2}" >"$1"
}

# repacked PACK FILTER: writes $ROOT/edited.skillpack, whose skillpack.json went through jq.
repacked() {
    local folder
    folder=$(mktemp -d "$ROOT/pack.XXXXXX")
    tar -xf "$1" -C "$folder"
    jq "$2" "$folder/skillpack.json" >"$ROOT/index" && mv "$ROOT/index" "$folder/skillpack.json"
    tar -cf "$ROOT/edited.skillpack" -C "$folder" .
}

# under_fault CALL FAULT NTH COMMAND...: runs it with the fault injected into that system call.
under_fault() {
    (ASAN_OPTIONS=detect_leaks=0:abort_on_error=1 strace -o /dev/null -e "inject=$1:$2:when=$3" loadout "${@:4}" || exit) >/dev/null 2>&1
}

# Takes the lock, which recovers, and then fails without changing anything.
recover() {
    loadout remove no-such-skill >/dev/null 2>&1 || true
}

restore_before() {
    cd "$ROOT" && rm -rf proj home && cp -a before/proj before/home . && cd proj || return
}

# changing_calls COMMAND...: runs it, and prints each call by which it changes the file system, with its number.
changing_calls() {
    local changes='/^(mkdir|rename|unlink|symlink|f?chmod)(at2?)?$|^(rmdir|write|fsync|flock|openat)$'
    ASAN_OPTIONS=detect_leaks=0 strace -y -o "$ROOT/trace" -e "trace=$changes" loadout "$@" >/dev/null 2>&1
    awk -F '(' 'NF > 1 { nth = ++seen[$1] } NF > 1 && !/<pipe:|\/fetched\/loadout-/ && ($1 != "openat" || /O_CREAT/) { print $1, nth }' "$ROOT/trace"
}

# at_every_step FAULT COMMAND...: runs the command once for each call by which it changes the file
# system, with the fault there (and with FROM_THEN_ON, in each later call of its kind). Prints which
# states the project was left in, once recovered. Calls in a TMPDIR named "fetched" are passed over.
at_every_step() {
    local fault=$1 old new call nth status state
    shift
    # A journal belongs to a path, so every round is in this folder, from the same project and home.
    rm -rf "$ROOT/before" && mkdir "$ROOT/before" && cp -a "$ROOT/proj" "$ROOT/home" "$ROOT/before" || return
    old=$(fingerprint)
    changing_calls "$@" >"$ROOT/calls"
    new=$(fingerprint)
    while read -r call nth; do
        restore_before || return
        status=0
        under_fault "$call" "$fault" "$nth${FROM_THEN_ON:++}" "$@" || status=$?
        recover
        case $(fingerprint) in
        "$old") state=old ;;
        "$new") state=new ;;
        *) state="torn at $call $nth" ;;
        esac
        [[ $status != 0 || $state == new ]] || echo "claimed success at $call $nth"
        [[ -z $(find . ~ -name '.loadout-*' -o -name 'change-*' -o -name pending) ]] || echo "litter at $call $nth"
        echo "$state"
    done <"$ROOT/calls" 2>/dev/null | sort -u
    restore_before
}
