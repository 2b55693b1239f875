// Reads each settings file by those rows of data/agents/grants.c that run nothing, so that no
// script is followed.
#include "resolve/unprotecting.h"

#include "resolve/grants.h"

static const GrantKey *permission_rows(Arena *arena, const GrantKey *keys)
{
    VEC(GrantKey) rows = {0};
    FOR_ROWS (row, keys, keys)
        if ((row->kind == GRANT_MODE || row->kind == GRANT_ALLOW) &&
            (row->reading == READ_VALUES || row->reading == READ_DECISIONS))
            PUSH(arena, rows, *row);
    PUSH(arena, rows, (GrantKey){0});
    return rows.at;
}

static void read_settings(Collector *c, const Item *item)
{
    GrantSource source = {
        .harness = item->agent->harness, .path = item->path, .folder = c->loadout->root};
    FOR_ROWS (file, GRANT_FILES, harness)
        if (file->role == HOLDS_SETTINGS && str_is(str(file->harness), source.harness->id))
            add_setting_grants(c, &source, item->config->root,
                               permission_rows(c->arena, file->keys));
}

Grants unprotecting_settings(const Loadout *loadout)
{
    const Context *context = loadout->context;
    Loadout collected = *loadout;
    collected.grants = (Grants){0};
    memset(&collected.problems, 0, sizeof collected.problems);
    collected.is_authored = true; // So that git is not consulted
    Collector c = {.arena = context->arena, .loadout = &collected, .overlay = context->overlay};
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (item, agent->settings)
            if (item->config)
                read_settings(&c, item);
    Grants found = {0};
    FOR_EACH (grant, collected.grants)
        if (grant->risk == GRANT_UNPROTECTS)
            PUSH(c.arena, found, grant);
    return found;
}
