// The part of `sync` for skills that only another installer has recorded. They stay that
// installer's: they go through the gate, but into neither the manifest nor loadout.lock.
#include "base/path.h"
#include "install/foreign.h"
#include "ops/sync.h"
#include "secret/secret.h"

enum { MOST_NAMED = 5 };

typedef struct {
    Sync *sync;
    Installer *installer;
    const InventorySkill *skill;
    const ForeignEntry *entry;
    Origin origin;
    PlannedInstall install;
} Restorer;

static void remark(Restorer *r, ForeignRemark kind)
{
    PUSH(r->installer->arena, r->sync->remarks[kind], r->skill->name);
}

static void take_recorded(Restorer *r, RecordedVersion found)
{
    r->install.package = found.package;
    r->install.package.name = r->skill->name;
    r->install.package.is_pinned |= r->entry->hash.len > 0;
    if (!r->entry->hash.len)
        remark(r, REMARK_NO_HASH);
    if (found.state == RECORDED_IS_EARLIER)
        remark(r, REMARK_EARLIER);
    sync_add_install(r->sync, r->skill, r->install);
}

// One repository that is gone must not keep the other skills from their places.
static bool restore(Restorer *r)
{
    Installer *installer = r->installer;
    if (!install_command_admit(r->sync->cmd, &r->origin))
        return false;
    RecordedVersion found = foreign_find_recorded(installer, r->entry, &r->origin);
    if (found.state == RECORDED_IS_UNKNOWN) {
        remark(r, REMARK_UNREACHABLE);
        PUSH(installer->arena, r->sync->errors, found.error);
    } else if (found.state == RECORDED_IS_LOST) {
        remark(r, REMARK_LOST);
    } else {
        take_recorded(r, found);
    }
    return true;
}

// Only upstream can tell an edit from what the other installer left out, or from an earlier
// version after a pull. Returns whether the recorded version takes the copy's place.
static bool replace_if_due(Restorer *r, const Tree *copy)
{
    Installer *installer = r->installer;
    RecordedVersion found = foreign_find_recorded(installer, r->entry, &r->origin);
    if (found.error.len)
        PUSH(installer->arena, r->sync->errors, found.error);
    if (found.state >= RECORDED_IS_LOST) {
        remark(r, REMARK_UNVERIFIED);
        return false;
    }
    Tree installed = foreign_as_installed(installer->arena, r->entry, found.package.tree, copy);
    if (str_eq(installed.hash, copy->hash))
        return false;
    if (foreign_was_upstream(installer, r->entry, &r->origin, copy)) {
        PUSH(installer->arena, r->install.merged_hashes, copy->hash);
    } else if (!r->sync->cmd->plan.force) {
        remark(r, REMARK_EDITED);
        return false;
    }
    take_recorded(r, found);
    return true;
}

static const SkillCopy *likeliest_copy(const Restorer *r)
{
    const SkillCopy *chosen = r->skill->copies.at[0];
    FOR_EACH (copy, r->skill->copies) {
        if (copy->foreign_match == LOCK_MATCHES)
            return copy;
        if (str_eq(copy->folder, r->install.shared_copy))
            chosen = copy;
    }
    return chosen;
}

static bool spread(Restorer *r, bool has_upstream)
{
    Sync *s = r->sync;
    const SkillCopy *preferred = sync_preferred_copy(s, r->skill);
    const SkillCopy *copy = preferred ? preferred : likeliest_copy(r);
    bool has_winner = preferred || copy->foreign_match != LOCK_UNCHECKED;
    if (skill_copies_differ(r->skill) && !(has_winner && s->cmd->plan.force)) {
        sync_note_drift(s, r->skill);
        return true;
    }
    Origin origin = origin_of_folder(r->installer->scope, copy->folder);
    if (has_upstream && origin_is_git(&r->origin))
        origin = r->origin;
    if (!sync_read_copy(s, r->skill, copy, origin, &r->install.package))
        return false;
    r->install.package.is_pinned = r->entry->hash.len > 0;
    if (has_upstream && !preferred && copy->foreign_match == LOCK_DIFFERS) {
        Tree tree = r->install.package.tree;
        if (origin_is_git(&r->origin) && !install_command_admit(s->cmd, &r->origin))
            return false;
        if (replace_if_due(r, &tree))
            return true;
    }
    sync_add_install(s, r->skill, r->install);
    return true;
}

bool sync_foreign(Sync *s, const InventorySkill *skill, Strs harnesses)
{
    Installer *installer = s->installer;
    Restorer r = {
        .sync = s,
        .installer = installer,
        .skill = skill,
        .entry = skill->foreign,
        .install = {.harnesses = harnesses, .strategy = STRATEGY_COPY, .is_foreign = true}};
    Strategy asked = s->cmd->strategy ? s->cmd->strategy : installer->scope->manifest->strategy;
    if (asked != STRATEGY_COPY)
        r.install.shared_copy = foreign_shared_copy(installer, skill->name, harnesses);
    Error error = foreign_origin(installer->scope, r.entry, &r.origin);
    if (skill->copies.len)
        return spread(&r, !failed(error));
    if (!failed(error))
        return restore(&r);
    remark(&r, REMARK_UNUSABLE);
    PUSH(installer->arena, s->errors,
         fmt(installer->arena, "cannot use the source of '{}': {}", skill->name, error.cause));
    return true;
}

static void notice_remarks(const Sync *s)
{
    static const char *const sentences[] = {
        [REMARK_NO_HASH] = "{}: {} has no hash, so upstream's newest is taken",
        [REMARK_EARLIER] = "{}: upstream has moved on, so the version in {} is taken from its "
                           "history; 'loadout update{}' shows what is new",
        [REMARK_EDITED] = "{}: edited, and left so; --force restores the version in {}",
        [REMARK_UNVERIFIED] = "{}: left as installed, since the hash in {} was found neither here "
                              "nor upstream",
        [REMARK_LOST] = "{}: upstream has moved on, and no version there has the hash in {}; "
                        "'loadout update{}' shows the newest, and installs it"};
    Installer *installer = s->installer;
    size_t most = s->cmd->request->verbose ? SIZE_MAX : MOST_NAMED;
    for (ForeignRemark kind = 0; kind <= REMARK_LOST; kind++)
        if (s->remarks[kind].len)
            installer_notice(
                installer, sentences[kind], strs_sentence(installer->arena, s->remarks[kind], most),
                path_name(s->inventory->foreign_lock.path), scope_option(installer->scope));
    Strs errors = strs_unique(installer->arena, s->errors);
    FOR_EACH (error, errors)
        installer_notice(installer, "{}", mask_secrets(installer->arena, error));
}

// What could be restored has been, so this is no stop: the answer and the trail tell of that part.
void sync_finish_foreign(const Sync *s)
{
    Installer *installer = s->installer;
    Arena *arena = installer->arena;
    const ForeignLock *lock = &s->inventory->foreign_lock;
    Strs missing = {0};
    for (ForeignRemark kind = REMARK_LOST; kind < REMARK_COUNT; kind++)
        missing = ids_united(arena, missing, s->remarks[kind]);
    notice_remarks(s);
    if (installer->stop != STOP_NONE || (!missing.len && !failed(lock->error)))
        return;
    bool is_error = failed(lock->error) || s->remarks[REMARK_UNREACHABLE].len;
    installer->error =
        fmt(arena, "could not restore {}", strs_sentence(arena, missing, MOST_NAMED));
    if (failed(lock->error))
        installer->error =
            fmt(arena, "cannot use {}: {}", installer_shown_path(installer, lock->path),
                error_text(arena, lock->error));
    s->cmd->result.exit_code = is_error ? EXIT_USAGE : EXIT_FAILED;
    if (!s->cmd->plan.installs.len) {
        installer->stop = is_error ? STOP_FAILED : STOP_BLOCKED;
        s->cmd->result.answer = NULL;
    }
}
