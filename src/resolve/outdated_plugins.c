// Claude Code and Codex serve a plugin from a copy in their cache, and replace that copy when the
// marketplace's has another version. One with no version is replaced whenever they are asked to.
#include "resolve/outdated_plugins.h"

#include "base/tree_changes.h"
#include "format/semver.h"
#include "resolve/agents/plugins.h"
#include "resolve/settings.h"

static bool is_package_folder(Str name)
{
    return str_is(name, "node_modules");
}

// The agent adds files of its own to the cached copy, and may resolve links.
static bool lacks_offered_files(Resolver *r, Str installed, Str offered)
{
    Arena scratch = {0};
    TreeOptions options = {.omits = is_package_folder};
    Tree ours =
        tree_read(&scratch, r->overlay, folders_real_path(&r->disk->folders, installed), options);
    Tree theirs =
        tree_read(&scratch, r->overlay, folders_real_path(&r->disk->folders, offered), options);
    bool lacks = false;
    FOR_EACH (file, theirs.files)
        lacks |= file.kind == TREE_FILE && !tree_files_match(&file, tree_file(&ours, file.path));
    arena_free(&scratch);
    return lacks && !failed(ours.error);
}

bool plugin_copy_is_behind(Resolver *r, PluginCopy installed, PluginCopy offered)
{
    if (is_semver(installed.version) && is_semver(offered.version))
        return semver_compare(installed.version, offered.version) < 0;
    if (offered.version.len)
        return !str_eq(installed.version, offered.version);
    return offered.folder.len && lacks_offered_files(r, installed.folder, offered.folder);
}

static Resolver *resolver_for(const Context *context, Str root, bool without_project, Str id)
{
    Resolver *r = resolver_alone(context, root, harness_find(id));
    r->loadout->without_project = without_project;
    load_settings(r);
    return r;
}

OutdatedPlugins outdated_plugins(const Context *context, Str root, bool without_project)
{
    OutdatedPlugins found = {0};
    claude_add_outdated_plugins(resolver_for(context, root, without_project, S("claude-code")),
                                &found);
    codex_add_outdated_plugins(resolver_for(context, root, without_project, S("codex")), &found);
    return found;
}
