// Credentials written into instruction files, subagents, commands, settings and hooks. A finding
// names where each one is, and never quotes its line.
#include "check/credentials.h"

static const char *consequence(const Leak *leak)
{
    const Item *item = leak->items.at[0];
    if (leak->is_shared)
        return ", for all who get the repository to read";
    if (item->asset && item->kind != ITEM_SKILL)
        return ", which is sent to the model";
    return "";
}

static Fix leak_fix(Checker *c, const Leak *leak)
{
    const Plugin *plugin = leak->items.at[0]->plugin;
    if (plugin_is_stored(plugin))
        return plugin_update_fix(c->arena, plugin);
    if (leak->is_shared)
        return fix_advice(S("Revoke it, since git's history keeps it, and refer to a variable of "
                            "the environment in its place"));
    return fix_advice(S("Delete it, or move it to the environment or a secret manager"));
}

static void report_leak(Checker *c, const Leak *leak)
{
    Finding *f =
        finding_report(c, "{} has {n} credential{s} written into it{}",
                       shown(c->loadout, leak->path), leak->credentials.len, consequence(leak));
    if (!leak->is_shared)
        f->severity = SEVERITY_WARNING;
    Strs parts =
        STRS(c->arena,
             checker_portable_paths(c, leak->path, path_in_project(c->loadout, leak->path)).at[0]);
    PUSH(c->arena, f->names, path_name(leak->path));
    PUSH(c->arena, f->contributors, leak->path);
    finding_add_path(c, f, leak->path);
    FOR_EACH (item, leak->items)
        agent_set_add(&f->agents, item->agent);
    FOR_EACH (credential, leak->credentials) {
        finding_cite(c, f, leak->path, credential.line, credential.label);
        LAST(f->evidence).is_private_key = credential.is_private_key;
        PUSH(c->arena, parts, credential.tag);
    }
    // An ack of a personal file does not cover committing it.
    PUSH(c->arena, parts, str(severity_name(f->severity)));
    finding_add_fix(c, f, leak_fix(c, leak));
    fingerprint_parts(c, f, parts);
}

static void credential_in_file(Checker *c)
{
    FOR_EACH (leak, c->loadout->leaks)
        report_leak(c, leak);
}

const Check CREDENTIAL_CHECKS[] = {
    {.id = "credential-in-file",
     .severity = SEVERITY_ERROR,
     .summary = "A credential is written into instructions, settings or a hook",
     .cause = "An instruction file, subagent, command, setting, permission rule, hook or hook's "
              "script holds a token, a private key or a random value under a secret's name. It is "
              "a warning in a file that git does not carry. The value is never printed.",
     .cure = "Refer to a variable or a secret manager instead, and revoke the credential if the "
             "file was shared.",
     .run = credential_in_file,
     .harm = HARM_SECRET},
    {0},
};
