// What an update starts from, and how it is held back with a reason and advice.
#include "install/update.h"

#include "install/remote.h"

const char *update_state_name(UpdateState state)
{
    static const char *const names[] = {
        [UPDATE_CURRENT] = "current",   [UPDATE_PINNED] = "pinned",
        [UPDATE_NO_UPSTREAM] = "local", [UPDATE_BEHIND] = "behind",
        [UPDATE_MOVED] = "moved",       [UPDATE_RENAMED] = "renamed",
        [UPDATE_DELETED] = "deleted",   [UPDATE_CONFLICT] = "conflict",
        [UPDATE_BLOCKED] = "blocked",   [UPDATE_FAILED] = "failed"};
    return names[state];
}

bool update_hold(Update *update, UpdateState state, Str reason)
{
    update->state = state;
    update->reason = reason;
    return false;
}

static void advise_for_name(const Installer *installer, Update *update, Str command)
{
    Str name = update->locked.name;
    PUSH(installer->arena, update->advice,
         fmt(installer->arena, "loadout {}{} {}{q}", command, scope_option(installer->scope),
             str_starts(name, "-") ? "-- " : "", name));
}

void update_advise_removal(const Installer *installer, Update *update)
{
    if (!update->is_foreign) {
        advise_for_name(installer, update, S("remove"));
        return;
    }
    const ForeignEntry *entry = update->foreign->foreign;
    if (!foreign_is_gh(entry) && !str_starts(entry->key, "-"))
        PUSH(installer->arena, update->advice,
             fmt(installer->arena, "npx skills remove {q}{}", entry->key,
                 installer->scope->level == LEVEL_USER ? " --global" : ""));
}

void update_advise(const Installer *installer, Update *update, const char *flags)
{
    advise_for_name(installer, update, fmt(installer->arena, "update {}", flags));
}

// The manifest may name another ref of the same source, and may have credentials, which are never
// locked.
static bool follow_manifest(Installer *installer, Update *update)
{
    const InstallScope *scope = installer->scope;
    const Declared *entry = map_get(&scope->manifest->skills, update->locked.name);
    Origin declared;
    if (!entry)
        return true;
    Error error = origin_parse(scope, entry->source, entry->ref, scope->base, &declared);
    Origin followed = update->origin;
    followed.ref = declared.ref;
    followed.address = declared.address;
    if (!failed(error) && origin_covers(&declared, &followed)) {
        update->origin = followed;
        return true;
    }
    PUSH(installer->arena, update->advice,
         fmt(installer->arena, "loadout sync{}", scope_option(scope)));
    return update_hold(update, UPDATE_FAILED,
                       S("the manifest names another source than the lockfile"));
}

Update *update_of_entry(Installer *installer, const LockEntry *entry)
{
    Update *update = NEW(installer->arena, Update);
    update->locked = *entry;
    Error error =
        origin_parse_canonical(installer->scope, entry->source, entry->ref, &update->origin);
    if (failed(error))
        update_hold(update, UPDATE_FAILED,
                    fmt(installer->arena, "cannot use its locked source: {}", error.cause));
    else if (!origin_is_git(&update->origin))
        update->state = UPDATE_NO_UPSTREAM;
    else if (follow_manifest(installer, update) && !update_changes_ref(update) &&
             ref_is_commit(entry->ref, entry->commit))
        update->state = UPDATE_PINNED;
    return update;
}
