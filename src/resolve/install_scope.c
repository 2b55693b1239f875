// Chooses the installer's targets from the ledger and the one detector, and finds their folders.
#include "resolve/install_scope.h"

#include "base/path.h"
#include "base/write.h"
#include "model/fix.h"
#include "resolve/detect.h"
#include "resolve/install_folder.h"

Strs ids_united(Arena *arena, Strs a, Strs b)
{
    Strs all = strs_sorted(arena, a);
    FOR_EACH (id, b)
        PUSH(arena, all, id);
    return strs_unique(arena, all);
}

Strs ids_shared(Arena *arena, Strs a, Strs b)
{
    return strs_without(arena, a, strs_without(arena, a, b));
}

InstallScope *scope_new(const Context *context, const Project *project, Level level)
{
    const ProjectFiles *files = level == LEVEL_USER ? &project->home : &project->local;
    InstallScope *scope = NEW(context->arena, InstallScope);
    *scope = (InstallScope){.context = context,
                            .level = level,
                            .root = project->root,
                            .base = files->folder,
                            .project = project,
                            .files = files,
                            .manifest = &files->ledger.manifest};
    if (level == LEVEL_PROJECT)
        scope->named = project->settings.harnesses;
    return scope;
}

static Str install_folder(InstallScope *scope, Str id)
{
    Arena *arena = scope->context->arena;
    Str *folder = map_get(&scope->folders, id);
    if (folder)
        return *folder;
    folder = OBTAIN(arena, &scope->folders, id, Str);
    const Harness *harness = harness_find(id);
    if (harness)
        *folder = harness_install_folder(scope->context, scope->root, harness, scope->level);
    if (folder->len)
        *folder = file_eventual_path(arena, ON_DISK, *folder);
    return *folder;
}

bool scope_takes_skills(InstallScope *scope, Str harness)
{
    return install_folder(scope, harness).len > 0;
}

Str scope_destination(InstallScope *scope, Str harness, Str name)
{
    Str folder = install_folder(scope, harness);
    return folder.len ? path_join(scope->context->arena, folder, name) : folder;
}

static Strs harnesses_with_signs(InstallScope *scope, unsigned kinds)
{
    ResolveOptions options = {
        .root = scope->root, .project = scope->project, .without_home = kinds == SIGN_PROJECT};
    DetectedHarnesses all = detect_harnesses(scope->context, &options);
    Strs ids = {0};
    FOR_EACH (found, all)
        if (found.sign_kinds & kinds && scope_takes_skills(scope, str(found.harness->id)))
            PUSH(scope->context->arena, ids, str(found.harness->id));
    return strs_sorted(scope->context->arena, ids);
}

Strs scope_detected_harnesses(InstallScope *scope)
{
    if (!scope->has_detected)
        scope->detected = harnesses_with_signs(scope, SIGNS_OF_USE);
    scope->has_detected = true;
    return scope->detected;
}

static Strs detected_or_commonest(InstallScope *scope)
{
    Strs ids = scope_detected_harnesses(scope);
    if (ids.len)
        return ids;
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        if (harness->is_default_target)
            PUSH(scope->context->arena, ids, str(harness->id));
    return strs_sorted(scope->context->arena, ids);
}

static Strs core_harnesses(InstallScope *scope)
{
    Strs ids = {0};
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        if (harness->is_core && scope_takes_skills(scope, str(harness->id)))
            PUSH(scope->context->arena, ids, str(harness->id));
    return ids;
}

Strs scope_expand_harnesses(InstallScope *scope, Strs words)
{
    Arena *arena = scope->context->arena;
    Strs ids = {0};
    FOR_EACH (word, words) {
        const Harness *harness = harness_find(word);
        if (harness)
            PUSH(arena, ids, str(harness->id));
        else if (str_eq_nocase(word, S("detected")))
            ids = ids_united(arena, ids, detected_or_commonest(scope));
        else if (str_eq_nocase(word, S("all")))
            ids = ids_united(arena, ids, core_harnesses(scope));
    }
    return strs_unique(arena, ids);
}

// [install] harnesses, or else those of [project] harnesses that take skills.
static Strs ledger_harnesses(InstallScope *scope)
{
    if (scope->manifest->harnesses.len)
        return scope_expand_harnesses(scope, scope->manifest->harnesses);
    Strs ids = {0};
    FOR_EACH (id, scope->named)
        if (scope_takes_skills(scope, id))
            PUSH(scope->context->arena, ids, id);
    return strs_unique(scope->context->arena, ids);
}

Strs scope_default_harnesses(InstallScope *scope)
{
    Strs ids = ledger_harnesses(scope);
    return ids.len ? ids : detected_or_commonest(scope);
}

Strs scope_selected_harnesses(InstallScope *scope)
{
    if (scope->has_selected)
        return scope->selected;
    scope->has_selected = true;
    scope->selected = ledger_harnesses(scope);
    if (!scope->selected.len)
        scope->selected =
            harnesses_with_signs(scope, scope->level == LEVEL_USER ? SIGN_HOME : SIGN_PROJECT);
    return scope->selected;
}

Str scope_state_path(const InstallScope *scope, const char *below)
{
    Arena *arena = scope->context->arena;
    return path_join(arena, scope->base, fmt(arena, ".loadout/{}", below));
}

Str scope_store(const InstallScope *scope, Str name)
{
    return path_join(scope->context->arena, scope_state_path(scope, "store"), name);
}

bool scope_may_write_in(const InstallScope *scope, Str folder)
{
    if (!path_within(folder, scope->base) || folder.len == scope->base.len)
        return false;
    Str below = path_below(folder, scope->base);
    return !path_enters_git(below) && !str_eq_nocase(str_cut(&below, '/'), S(".loadout"));
}

Map scope_skill_folders(const InstallScope *scope)
{
    Arena *arena = scope->context->arena;
    Map folders = {0};
    map_add(arena, &folders, scope_state_path(scope, "store"));
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        Strs paths = harness_skill_folders(scope->context, scope->root, harness, scope->level);
        FOR_EACH (path, paths) {
            Str real = file_eventual_path(arena, ON_DISK, path);
            if (scope_may_write_in(scope, real))
                map_add(arena, &folders, real);
        }
    }
    return folders;
}

// Only links are looked at, and on the disk itself, since the overlay may hide where they lead.
bool scope_may_reach(const InstallScope *scope, Str path)
{
    Str workspace = scope->context->workspace;
    if (!workspace.len)
        return true;
    Str real = file_eventual_path(scope->context->arena, ON_DISK, path);
    return path_within(real, workspace) ||
           (scope->level == LEVEL_USER && path_within(real, scope->base));
}

Str scope_shown_path(const InstallScope *scope, Str path)
{
    return path_shown_from(scope->context, scope->base, path);
}

Str scope_option(const InstallScope *scope)
{
    const Context *context = scope->context;
    if (scope->level == LEVEL_USER)
        return S(" --global");
    if (str_eq(scope->root, context->cwd))
        return S("");
    return fmt(context->arena, " --root {}", shell_word_for_path(context, scope->root));
}
