// Commands that run by themselves: when a skill is invoked, or when a hook fires.
#include "base/sha256.h"
#include "check/security.h"
#include "secret/command_line.h"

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
    cite(c, f, file, line, masked);
    PUSH(c->arena, f->approval.commands, masked);
    f->whole_lines = SIZE_MAX;
}

static void shell_unreviewed(Checker *c, const Asset *asset)
{
    if (!asset->commands.len)
        return;
    Finding *f = report(
        c, "'{}' runs {n} shell command{s} when it is invoked, before the model sees anything{}",
        asset->name, asset->commands.len, remark_if_switched_off(asset));
    involve(c, f, asset);
    f->approval.path = asset->path;
    Strs texts = {0};
    FOR_EACH (command, asset->commands) {
        add_for_approval(c, f, asset->path, command.line, command.text);
        PUSH(c->arena, texts, command.text);
    }
    suggest(c, f, approval_fix(c, f, asset->name));
    seal_texts(c, f, texts, asset->name);
}

typedef struct {
    const char *name, *what;
    unsigned threats, severe, unless;
} Danger;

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
        f = f ? f
              : report(c, "'{}' runs a command at invocation that {} ({}){} " CANNOT_JUDGE_INTENT,
                       asset->name, danger->what, danger->name, remark_if_switched_off(asset));
        cite(c, f, asset->path, command.line, mask_command_line(c->arena, command.text));
        PUSH(c->arena, hit, command.text);
        seen |= command.threats;
    }
    if (!f)
        return;
    involve(c, f, asset);
    f->severity = seen & danger->severe ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (f->severity == SEVERITY_ERROR)
        suggest_removal(c, f, asset);
    else
        suggest_prose(c, f, "Inspect these commands in {}", shell_path(c->loadout, asset->path));
    f->spare_digests = strs_unique(c->arena, spare);
    seal_texts(c, f, strs_unique(c->arena, hit), fmt(c->arena, "{}|{}", asset->name, danger->name));
}

static void shell_dangerous(Checker *c, const Asset *asset)
{
    static const Danger dangers[] = {
        {"credential-read", "reads credentials",
         1U << THREAT_CREDENTIAL_STORE | 1U << THREAT_DOTENV, 1U << THREAT_CREDENTIAL_STORE},
        {"pipe-to-shell", "pipes a download to a shell", 1U << THREAT_PIPE_TO_SHELL,
         1U << THREAT_PIPE_TO_SHELL},
        {"egress", "uses the network", 1U << THREAT_EGRESS, .unless = 1U << THREAT_PIPE_TO_SHELL},
        {"encoded-blob", "holds a long encoded run", 1U << THREAT_BLOB},
    };
    for (size_t i = 0; i < COUNT_OF(dangers); i++)
        report_danger(c, asset, &dangers[i]);
}

static void report_hooks(Checker *c, Str name, Items hooks)
{
    const Item *first = hooks.at[0];
    Finding *f = report(c, "{} '{}' runs {n} hook command{s} without being asked",
                        first->plugin ? "the plugin" : "the project's", name, hooks.len);
    PUSH(c->arena, f->names, name);
    // A plugin's folder changes with its version, and its approval must not.
    f->approval.path = first->plugin ? fmt(c->arena, "plugin:{}", name) : first->path;
    Strs texts = {0};
    FOR_EACH (hook, hooks) {
        PUSH(c->arena, texts, fmt(c->arena, "{}: {}", hook->name, hook->description));
        add_for_approval(c, f, hook->path, hook->line, LAST(texts));
        PUSH(c->arena, f->contributors, hook->path);
        involve_path(c, f, hook->path);
        agent_set_add(&f->agents, hook->agent);
    }
    suggest(c, f, approval_fix(c, f, name));
    seal_texts(c, f, texts, name);
}

// The user's own hooks are the user's business.
static void hook_unreviewed(Checker *c)
{
    Map by_owner = {0};
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (hook, agent->hooks)
            if (hook->status.state <= STATE_UNTRUSTED &&
                (hook->plugin || hook->level == LEVEL_PROJECT))
                GROUP(c->arena, &by_owner,
                      hook->plugin ? hook->plugin->id : fingerprint_paths(c, hook->path).at[0],
                      Items, hook);
    FOR_EACH (owner, by_owner.items)
        report_hooks(c, owner.key, *(const Items *)owner.value);
}

const Check SHELL_CHECKS[] = {
    {"injection-shell-unreviewed", SEVERITY_NOTE, 0,
     "A skill runs shell commands when it is invoked",
     "Claude Code runs !`command` and ```! blocks in a skill or command before the model sees it. "
     "Acking approves the commands; it becomes a warning, with a diff, when they change.",
     "Read the commands, then ack the finding.", .each_file = shell_unreviewed,
     .harm = HARM_UNREVIEWED_COMMAND, .is_injection = true},
    {"injection-shell-dangerous", SEVERITY_ERROR, 0,
     "A command that runs at invocation is dangerous",
     "It reads credentials or pipes a download to a shell. It is a warning for a .env file, "
     "network use or an encoded run. Approving the commands does not silence this.",
     "Remove the skill, or inspect the command.", .each_file = shell_dangerous,
     .harm = HARM_DANGEROUS_COMMAND, .is_injection = true},
    {"hook-unreviewed", SEVERITY_NOTE, 0, "A project or plugin hook runs commands",
     "Hooks run without a prompt. Acking approves the commands; it becomes a warning, with a diff, "
     "when they change. The scripts that they call are not covered.",
     "Read the commands, then ack the finding.", .run = hook_unreviewed,
     .harm = HARM_UNREVIEWED_HOOK},
    {0},
};
