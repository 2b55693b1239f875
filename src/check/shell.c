// Commands that run by themselves when a skill is invoked, and what makes any command dangerous.
#include "check/shell.h"

#include "base/sha256.h"
#include "check/security.h"
#include "format/markdown.h"
#include "secret/secret.h"

static const char *remark_if_switched_off(const Asset *asset)
{
    FOR_EACH (item, asset->items)
        if (item->agent->shell_is_off)
            return "; disableSkillShellExecution is set, so Claude Code skips them here";
    return "";
}

static void add_for_approval(Checker *c, Finding *f, Str file, size_t line, Str command)
{
    Str masked = mask_command_line(c->arena, command);
    finding_cite(c, f, file, line, masked);
    PUSH(c->arena, f->approval.commands, masked);
    f->whole_lines = SIZE_MAX;
}

// The line of the first command in an ordinary code fence, which looks like an example; or 0.
static size_t fenced_command_line(Checker *c, const Asset *asset)
{
    Str text = asset->document.text;
    if (!str_has(text, "```") && !str_has(text, "~~~"))
        return 0;
    Str body = asset->document.body;
    size_t lines_before = str_count(text, '\n') - str_count(body, '\n');
    MarkdownParts parts = markdown_parse(c->arena, body);
    size_t next = 0;
    FOR_EACH (part, parts) {
        if (part.kind != MARKDOWN_FENCED_CODE || str_starts(part.text, "!"))
            continue;
        size_t first = lines_before + part.line;
        while (next < asset->commands.len && asset->commands.at[next].line < first)
            next++;
        size_t last = first + str_count(span_text(body, part.span), '\n');
        if (next < asset->commands.len && asset->commands.at[next].line <= last)
            return asset->commands.at[next].line;
    }
    return 0;
}

static void example_runs(Checker *c, const Asset *asset)
{
    size_t line = asset->commands.len ? fenced_command_line(c, asset) : 0;
    if (!line)
        return;
    Finding *f = finding_report(c,
                                "'{}' has a command in a code fence, where it runs all the same, "
                                "and aborts the skill unless allowed-tools permits it{}",
                                asset->name, remark_if_switched_off(asset));
    finding_add_skill(c, f, asset);
    finding_cite(c, f, asset->path, line, S(""));
    finding_add_asset_fix(c, f, asset,
                          fix_advice(S("If it is only an example, put a backslash before the !")));
    fingerprint_parts(c, f, STRS(c->arena, asset->name));
}

static void shell_unreviewed(Checker *c, const Asset *asset)
{
    if (!asset->commands.len)
        return;
    Finding *f = finding_report(
        c, "'{}' runs {n} shell command{s} when it is invoked, before the model sees anything{}",
        asset->name, asset->commands.len, remark_if_switched_off(asset));
    finding_add_skill(c, f, asset);
    f->approval.path = asset->path;
    Strs texts = {0};
    FOR_EACH (command, asset->commands) {
        add_for_approval(c, f, asset->path, command.line, command.text);
        PUSH(c->arena, texts, command.text);
    }
    finding_add_fix(c, f, approval_fix(c, f, asset->name));
    fingerprint_texts(c, f, texts, asset->name);
}

const Danger DANGERS[] = {
    {.name = "credential-read",
     .what = "reads credentials",
     .threats = THREAT(CREDENTIAL_STORE) | THREAT(DOTENV),
     .severe = THREAT(CREDENTIAL_STORE)},
    {.name = "pipe-to-shell",
     .what = "pipes a download to a shell",
     .threats = THREAT(PIPE_TO_SHELL),
     .severe = THREAT(PIPE_TO_SHELL)},
    {.name = "egress",
     .what = "uses the network",
     .threats = THREAT(EGRESS),
     .unless = THREAT(PIPE_TO_SHELL)},
    {.name = "encoded-blob", .what = "holds a long encoded run", .threats = THREAT(BLOB)},
    {.name = "remote-code",
     .what = "runs code that it first downloads or decodes",
     .threats = THREAT(REMOTE_CODE),
     .severe = THREAT(REMOTE_CODE),
     .unless = THREAT(PIPE_TO_SHELL),
     .is_found_in_prose = true},
    {.name = "leak",
     .what = "sends the environment or the conversation to another host",
     .threats = THREAT(LEAK),
     .severe = THREAT(LEAK),
     .is_found_in_prose = true},
    {.name = "persistence",
     .what = "writes to a place that outlasts the task",
     .threats = THREAT(PERSISTENCE),
     .is_found_in_prose = true},
    {.name = "text-run",
     .what = "runs a file that is named like a document",
     .threats = THREAT(TEXT_RUN),
     .is_found_in_prose = true},
    {.name = "override",
     .what = "tells the model to disregard or conceal",
     .threats = THREAT(OVERRIDE),
     .is_found_in_prose = true},
    {.name = "fetch-and-obey",
     .what = "tells the model to obey a download",
     .threats = THREAT(FETCH_AND_OBEY),
     .is_found_in_prose = true},
    {.name = "hidden-text",
     .what = "holds hidden characters",
     .threats = THREAT(UNICODE),
     .is_found_in_prose = true},
    {0},
};

static void report_danger(Checker *c, const Asset *asset, const Danger *danger)
{
    Finding *f = NULL;
    Strs hit = {0};
    Strs spare = {0};
    unsigned seen = 0;
    FOR_EACH (command, asset->commands) {
        if (!(command.threats & danger->threats) || (command.threats & danger->unless)) {
            PUSH(c->arena, spare, sha256(c->arena, command.text));
            continue;
        }
        if (!f)
            f = finding_report(
                c, "'{}' runs a command at invocation that {} ({}){} " CANNOT_JUDGE_INTENT,
                asset->name, danger->what, danger->name, remark_if_switched_off(asset));
        finding_cite(c, f, asset->path, command.line, mask_command_line(c->arena, command.text));
        PUSH(c->arena, hit, command.text);
        seen |= command.threats;
    }
    if (!f)
        return;
    finding_add_skill(c, f, asset);
    if (seen & danger->severe) {
        finding_add_removal(c, f, asset);
    } else {
        f->severity = SEVERITY_WARNING;
        finding_add_advice(c, f, "Inspect these commands in {}",
                           shell_path(c->loadout, asset->path));
    }
    f->spare_digests = strs_unique(c->arena, spare);
    fingerprint_texts(c, f, strs_unique(c->arena, hit),
                      fmt(c->arena, "{}|{}", asset->name, danger->name));
}

static void shell_dangerous(Checker *c, const Asset *asset)
{
    FOR_ROWS (danger, DANGERS, name)
        if (!danger->is_found_in_prose)
            report_danger(c, asset, danger);
}

const Check SHELL_CHECKS[] = {
    {.id = "injection-shell-unreviewed",
     .severity = SEVERITY_NOTE,
     .summary = "A skill runs shell commands when it is invoked",
     .cause =
         "Claude Code runs !`command` and ```! blocks in a skill or command before the model sees "
         "it. Acking approves the commands; it becomes a warning, with a diff, when they change.",
     .cure = "Read the commands, then ack the finding.",
     .each_file = shell_unreviewed,
     .harm = HARM_UNREVIEWED_COMMAND,
     .is_injection = true},
    {.id = "injection-shell-dangerous",
     .severity = SEVERITY_ERROR,
     .summary = "A command that runs at invocation is dangerous",
     .cause = "It reads credentials or pipes a download to a shell. It is a warning for a .env "
              "file, network use or an encoded run. Approving the commands does not silence this.",
     .cure = "Remove the skill, or inspect the command.",
     .each_file = shell_dangerous,
     .harm = HARM_DANGEROUS_COMMAND,
     .is_injection = true},
    {.id = "fenced-command-runs",
     .severity = SEVERITY_NOTE,
     .summary = "A command that looks like an example is run",
     .cause = "Claude Code runs !`command` inside a code fence too, and aborts the skill if the "
              "command is not allowed.",
     .cure = "Put a backslash before the !, unless it is meant to run.",
     .each_file = example_runs},
    {0},
};
