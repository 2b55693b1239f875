// The approvals of 0.1.0 and drskill cover the events and commands of one file's hooks, or one
// plugin's. These are the findings that they were made for. They are compared, and never reported.
#include "check/approvals.h"

#include "check/security.h"
#include "model/hook.h"
#include "secret/secret.h"

static Str hook_text(Checker *c, const Item *hook)
{
    return fmt(c->arena, "{}: {}", hook->name, hook->description);
}

// Each command that runs, as often as the first agent to run it has it.
static Items distinct_hooks(Checker *c, Items hooks)
{
    Items distinct = {0};
    Map first_agents = {0};
    FOR_EACH (hook, hooks) {
        if (!item_is_active(hook))
            continue;
        void **first = map_slot(c->arena, &first_agents, hook_text(c, hook));
        if (!*first)
            *first = (void *)hook->agent;
        if (*first == hook->agent)
            PUSH(c->arena, distinct, hook);
    }
    return distinct;
}

// An approval made with 0.1.0 also covered the commands that an agent drops.
static void fingerprint_hooks(Checker *c, Finding *f, Items hooks, Strs texts, Strs forms)
{
    FOR_EACH (form, forms)
        fingerprint_texts(c, f, texts, form);
    Strs with_dropped = {0};
    FOR_EACH (text, texts)
        PUSH(c->arena, with_dropped, text);
    FOR_EACH (hook, hooks)
        if (!item_is_active(hook) && hook->hook->is_grouped && !hook->hook->is_borrowed)
            PUSH(c->arena, with_dropped, hook_text(c, hook));
    if (with_dropped.len > texts.len)
        FOR_EACH (form, forms)
            fingerprint_texts(c, f, with_dropped, form);
}

static Finding *earlier_finding(Checker *c, Str name, Items hooks)
{
    Items distinct = distinct_hooks(c, hooks);
    if (!distinct.len)
        return NULL;
    const Item *first = distinct.at[0];
    Finding *f = NEW(c->arena, Finding);
    *f = (Finding){.check = c->check, .target = c->loadout->target, .project = c->loadout->project};
    PUSH(c->arena, f->names, name);
    finding_add_path(c, f, first->path);
    finding_cite(c, f, first->path, first->line, S(""));
    f->approval.path = first->plugin ? fmt(c->arena, "plugin:{}", name) : first->path;
    Strs texts = {0};
    FOR_EACH (hook, distinct) {
        PUSH(c->arena, texts, hook_text(c, hook));
        PUSH(c->arena, f->approval.commands, mask_command_line(c->arena, LAST(texts)));
    }
    finding_add_fix(c, f, approval_fix(c, f, name));
    Strs forms = STRS(c->arena, name);
    if (!first->plugin)
        forms = checker_path_forms(c, first->path);
    fingerprint_hooks(c, f, hooks, texts, forms);
    return f;
}

// Even if the agent drops it.
static bool is_command_hook(const Item *item)
{
    HookType type = item->hook->type;
    return (type == HOOK_COMMAND || type == HOOK_UNKNOWN) && item->description.len &&
           (item_is_active(item) || item->status.state == STATE_REJECTED);
}

Findings earlier_hook_findings(Checker *c)
{
    Map by_owner = {0};
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (hook, agent->hooks) {
            if (!is_command_hook(hook))
                continue;
            if (hook->plugin)
                GROUP(c->arena, &by_owner, hook->plugin->id, Items, hook);
            else if (hook->level == LEVEL_PROJECT)
                GROUP(c->arena, &by_owner, checker_path_forms(c, hook->path).at[0], Items, hook);
        }
    Findings findings = {0};
    FOR_EACH (owner, by_owner.items) {
        Finding *finding = earlier_finding(c, owner.key, *(const Items *)owner.value);
        if (finding)
            PUSH(c->arena, findings, finding);
    }
    return findings;
}
