# shellcheck shell=bash
# The inputs that bench.sh generates. Each is the same on every run.

# generate_skills FOLDER COUNT [distinct|alike|one-description]: skills of about 1,000 words, each
# with three bundled files. Those are hard links to a few, which spares the disk and no reader.
generate_skills() {
    mkdir -p "$1/.claude/skills"
    # shellcheck disable=SC2016 # Perl's own variables.
    perl -e '
        my ($root, $count, $kind) = @ARGV;
        srand 1;
        my @words = map { join "", map { substr "etaoinshrdlucmfwypvbgk", rand() * rand 22, 1 } 0 .. 2 + rand 6 } 1 .. 5000;
        sub words { join " ", map { $words[rand() * rand @words] } 1 .. shift }
        sub text { join "", map { words(12) . ".\n" } 1 .. shift }
        sub put { open my $out, ">", shift or die $!; print $out @_ }
        my ($description, $body) = (words(36), text(88));
        for my $skill (1 .. $count) {
            my $folder = "$root/skill-$skill";
            mkdir for $folder, "$folder/references";
            put "$folder/SKILL.md", "---\nname: skill-$skill\ndescription: Use when ",
                $kind eq "distinct" ? words(36) : $description, "\n---\n", $kind eq "alike" ? $body . text(1) : text(88);
            for my $part (map { "references/part-$_.md" } 1 .. 3) {
                $skill > 400 ? link "$root/skill-@{[1 + $skill % 400]}/$part", "$folder/$part" : put "$folder/$part", text(79);
            }
        }' "$1/.claude/skills" "$2" "${3:-distinct}"
}

# generate_monorepo FOLDER: 500 packages of 200 files in 22 folders, under 160 ignore rules. Each has
# ignored output, one in two has a CLAUDE.md, and one in ten has a rule and a skill.
generate_monorepo() {
    mkdir -p "$1/.git" "$1/packages"
    # shellcheck disable=SC2016 # Perl's own variables.
    perl -MFile::Path=make_path -e '
        chdir shift or die $!;
        sub put { my $path = shift; make_path $1 if $path =~ m{(.*)/}; open my $out, ">", $path or die $!; print $out @_ }
        put "CLAUDE.md", "Run the tests before a commit.\n";
        put ".gitignore", map { "*.out$_\ncache-$_/\n/generated/part-$_\ndebug-$_.log*\n" } 1 .. 40;
        for my $number (1 .. 500) {
            my $package = "packages/package-$number";
            put "$package/.gitignore", "dist/\n";
            put "$package/dist/bundle-$_.js" for 1 .. 5;
            put "$package/src/module-@{[$_ % 20]}/file-$number-$_.ts" for 1 .. 199;
            put "$package/CLAUDE.md", "Package $number keeps its tests beside its code.\n" x 20 if $number % 2 == 0;
            next if $number % 10;
            put "$package/.claude/rules/types.md", qq(---\npaths: "src/**/*.ts"\n---\nPackage $number uses strict types.\n);
            put "$package/.claude/skills/ship-$number/SKILL.md", "---\nname: ship-$number\ndescription: Use when shipping package $number.\n---\nTag it.\n";
        }' "$1"
}

# slow_servers FOLDER COUNT: a project with that many servers, each of which takes a second to start.
slow_servers() {
    local folder=$1
    mkdir "$folder"
    cat >"$folder/server.sh" <<'SERVER'
sleep 1
read -r _ && echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}}}}'
read -r _ && read -r _ && echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"'"$1"'","inputSchema":{"type":"object"}}]}}'
SERVER
    jq -n --argjson count "$2" '{mcpServers: ([range($count) | {"s\(.)": {command: "sh", args: ["server.sh", "t\(.)"]}}] | add)}' >"$folder/.mcp.json"
}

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

# mixed_calls COUNT: every read tool in turn, and some calls that fail, for a project of generate_skills.
mixed_calls() {
    jq -nc --argjson count "$1" '[
        ["skill_audit", {root: "."}], ["loadout_diff", {target: "."}], ["loadout_context", {harness: "claude-code"}],
        ["loadout_scan", {path: ".claude/skills/skill-1"}], ["loadout_inspect", {source: ".claude/skills"}],
        ["loadout_preview", {target: "skill-1", harness: "codex"}], ["loadout_detect", {path: ".."}], ["loadout_sync"], ["none"],
        (["diagnose", "detect", "status", "matrix", "consolidate_preview", "suggest", "insights"][] | ["loadout_" + .])
    ] as $calls | range($count) | {jsonrpc: "2.0", id: ., method: "tools/call", params: ($calls[. % ($calls | length)] | {name: .[0], arguments: .[1]})}'
}
