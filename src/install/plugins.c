// Mounts a whole source in an overlay, and runs the checks of `lint` on each plugin in it. A plugin
// is as risky as its worst part, so that thirty harmless skills do not add up to a refusal.
// Whatever it holds or names that was not judged keeps it from being approved.
#include "install/plugins.h"

#include "base/parallel.h"
#include "base/path.h"
#include "check/check.h"
#include "model/grant.h"
#include "project/fields.h"

#define STAGE "/staged"

// Entries can share a folder, so the work needs bounds of its own.
enum { MAX_PLUGINS = 1000, MAX_PLUGIN_BYTES = 1024 * MIB, MAX_PLUGIN_FILES = 1000000 };

typedef struct {
    Context context;
    const Tree *tree;
    Str top; // Where it is mounted
    OfferedPlugins offered;
    // For each of those:
    Context *contexts;
    PluginAssessment *assessments;
} PluginStaging;

#define add_unread(arena, plugin, ...) PUSH(arena, (plugin)->unread, fmt(arena, __VA_ARGS__))

static bool is_in_plugin(Str path, Str plugin_path)
{
    return !plugin_path.len || path_within(path, plugin_path);
}

static Str below_plugin(Str path, Str plugin_path)
{
    return plugin_path.len ? path_below(path, plugin_path) : path;
}

static void note_pointers(Arena *arena, PluginAssessment *plugin, const Value *declared)
{
    const Loadout *loadout = plugin->loadout;
    Strs missing = {0};
    FOR_EACH_FIELD (field, S("skills commands agents hooks mcpServers"), ' ') {
        Values pointers = claude_pointer_paths(arena, declared, field);
        FOR_EACH (pointer, pointers) {
            Str path = path_join(arena, loadout->root, pointer->text);
            // Generated manifests name the usual folder whether or not there is one.
            if (str_eq(path, path_join(arena, loadout->root, field)))
                continue;
            if (!path_within(path, loadout->root) || !file_exists(loadout->context->overlay, path))
                PUSH(arena, missing, pointer->text);
            else if (str_is(field, "mcpServers") && !str_ends(path, ".json"))
                add_unread(arena, plugin, "the server bundle {}", pointer->text);
        }
    }
    if (missing.len)
        add_unread(arena, plugin, "what it names but does not hold: {}",
                   strs_sentence(arena, missing, 3));
}

// What an agent runs from a plugin, and the checks do not follow.
static const struct {
    const char *noun;
    const char *path, *keys; // Its usual place, and the manifest's keys for it
} UNJUDGED[] = {
    {.noun = "its language servers", .path = ".lsp.json", .keys = "lspServers"},
    {.noun = "its monitors", .path = "monitors", .keys = "monitors experimental.monitors"},
    {.noun = "its workflows", .path = "workflows", .keys = "workflows"},
    {.noun = "the programs in bin/, which join the shell's PATH", .path = "bin"},
    {.noun = "its extensions' code", .path = "extensions"},
    {.noun = "its settings.json", .path = "settings.json"},
    {0},
};

static void note_declared(Arena *arena, PluginAssessment *plugin, const Value *manifest)
{
    Values declarations = manifest_declarations(arena, manifest);
    FOR_EACH (declared, declarations) {
        note_pointers(arena, plugin, declared);
        if (declared_index && value_get(declared, "extensions"))
            add_unread(arena, plugin, "its extensions' code");
        FOR_ROWS (row, UNJUDGED, noun)
            FOR_EACH_FIELD (key, str(row->keys), ' ')
                if (key.len && value_get(declared, str_c(arena, key)))
                    PUSH(arena, plugin->unread, str(row->noun));
    }
}

static void note_unfollowed(Arena *arena, PluginAssessment *plugin, const Grant *grant)
{
    bool runs_own_code =
        str_has(grant->text, "PLUGIN_ROOT") || str_has(grant->text, "extensionPath");
    if (grant_runs_code(grant) && runs_own_code && !grant->scripts.len)
        add_unread(arena, plugin, "the code that the {} '{}' runs", grant_kind_noun(grant->kind),
                   grant->key);
    FOR_EACH (script, grant->scripts)
        if (!script->digest.len)
            PUSH(arena, plugin->unread, script->name);
}

static void note_unjudged(Arena *arena, PluginAssessment *plugin)
{
    const Loadout *loadout = plugin->loadout;
    FOR_ROWS (row, UNJUDGED, noun)
        if (file_exists(loadout->context->overlay, path_join(arena, loadout->root, str(row->path))))
            PUSH(arena, plugin->unread, str(row->noun));
    FOR_EACH (grant, loadout->grants)
        note_unfollowed(arena, plugin, grant);
    note_declared(arena, plugin, loadout->target->entry);
    FOR_EACH (manifest, loadout->target->manifests) {
        if (!manifest->config.meant)
            add_unread(arena, plugin, "{}: {}", path_below(manifest->path, loadout->root),
                       error_text(arena, manifest->config.error));
        else if (str_ends(manifest->path, "plugin.json"))
            note_declared(arena, plugin, manifest->config.meant);
    }
    FOR_EACH (problem, loadout->problems)
        add_unread(arena, plugin, "{}: {}", display_path(loadout, problem.path),
                   error_text(arena, problem.error));
}

// A link may lead elsewhere in the source, since an agent then copies what it leads to.
static void weigh_files(Arena *arena, const Tree *tree, PluginAssessment *plugin)
{
    Assessment *links = NEW(arena, Assessment);
    FOR_EACH (file, tree->files) {
        if (file.path.len && !is_in_plugin(file.path, plugin->path))
            continue;
        Str name = file.path.len ? below_plugin(file.path, plugin->path) : S("the source");
        if (file.kind == TREE_UNREADABLE)
            add_unread(arena, plugin, "{}: {}", name, file.bytes);
        else if (file.kind == TREE_SPECIAL)
            add_unread(arena, plugin, "{}: it is a pipe, a socket or a device", name);
        else if (file.kind == TREE_LINK && tree_follow(arena, tree, file.path, NULL) == LEADS_OUT)
            PUSH(arena, links->findings,
                 (RiskFinding){
                     .check = check_for_harm(arena, HARM_PATH_ESCAPE),
                     .risk = RISK_CRITICAL,
                     .category = CATEGORY_ESCAPE,
                     .file = name,
                     .message = fmt(arena, "it is a link to {}, outside the source", file.bytes)});
    }
    FOR_EACH (path, tree->omitted)
        if (is_in_plugin(path, plugin->path) && !str_in(path_name(path), ".git .DS_Store"))
            PUSH(arena, plugin->unread, below_plugin(path, plugin->path));
    links->has_escape = true;
    links->score = MAX_RISK_SCORE;
    if (links->findings.len)
        PUSH(arena, plugin->parts, links);
}

static void weigh_findings(Arena *arena, PluginAssessment *plugin)
{
    Map by_part = {0};
    // That nobody has approved its grants goes without saying.
    FOR_EACH (finding, plugin->findings)
        if (!finding->approval.scope)
            GROUP(arena, &by_part, finding->skills.len ? finding->skills.at[0]->path : S(""),
                  Findings, finding);
    FOR_EACH (group, by_part.items) {
        const Findings *findings = group.value;
        Assessment *part = NEW(arena, Assessment);
        *part = assess_findings(arena, *findings, plugin->loadout->root);
        if (part->findings.len)
            PUSH(arena, plugin->parts, part);
    }
}

// What a skill may do when it is used, a hook or a server does unasked.
static bool has_warning_about_grant(const PluginAssessment *plugin)
{
    FOR_EACH (finding, plugin->findings)
        if (finding->grants.len && finding->severity >= SEVERITY_WARNING)
            return true;
    return false;
}

static void assess_plugin(Arena *arena, void *shared, size_t index)
{
    const PluginStaging *staging = shared;
    const OfferedPlugin *offered = &staging->offered.at[index];
    PluginAssessment *plugin = &staging->assessments[index];
    Context *context = &staging->contexts[index];
    *context = staging->context;
    context->arena = arena;
    context->cwd = offered->folder;
    context->progress = (Progress){0};
    context->threads = 1;
    *plugin = (PluginAssessment){.name = offered->name,
                                 .path = path_below(offered->folder, staging->top),
                                 .loadout = resolve_offered_plugin(context, offered)};
    if (!plugin->loadout)
        return;
    plugin->findings = run_checks(plugin->loadout, &DEFAULT_SETTINGS);
    weigh_findings(arena, plugin);
    weigh_files(arena, staging->tree, plugin);
    note_unjudged(arena, plugin);
    plugin->unread = strs_unique(arena, plugin->unread);
    if (plugin->unread.len || has_warning_about_grant(plugin))
        plugin->verdict = RECOMMEND_CAUTION;
    FOR_EACH (part, plugin->parts) {
        plugin->score = MAX(plugin->score, part->score);
        plugin->verdict = MAX(plugin->verdict, assessment_recommendation(part));
    }
}

typedef struct {
    size_t bytes, files;
} Work;

// Whether the work so far leaves room for a plugin in this folder.
static bool afford(const PluginStaging *staging, Work *work, Str folder)
{
    if (staging->offered.len == MAX_PLUGINS || work->bytes > MAX_PLUGIN_BYTES ||
        work->files > MAX_PLUGIN_FILES)
        return false;
    Str path = path_below(folder, staging->top);
    FOR_EACH (file, staging->tree->files) {
        if (!is_in_plugin(file.path, path))
            continue;
        work->bytes += file.bytes.len;
        work->files++;
    }
    return true;
}

static int riskiest_first(const void *left, const void *right)
{
    const PluginAssessment *a = *(const PluginAssessment *const *)left;
    const PluginAssessment *b = *(const PluginAssessment *const *)right;
    int order = ORDER(b->verdict, a->verdict);
    if (!order)
        order = ORDER(b->score, a->score);
    return order ? order : ORDER(b->loadout->grants.len, a->loadout->grants.len);
}

static PluginStaging *stage_source(const Context *context, const PluginSource *source)
{
    Arena *arena = context->arena;
    Overlay *overlay = NEW(arena, Overlay);
    PluginStaging *staging = NEW(arena, PluginStaging);
    *overlay = tree_overlay(S(STAGE));
    Str name = is_safe_name(source->name) ? source->name : S("source");
    *staging = (PluginStaging){
        .context = *context, .tree = &source->tree, .top = path_join(arena, S(STAGE), name)};
    staging->context.overlay = overlay;
    staging->context.cwd = staging->context.system_root = S(STAGE);
    tree_mount(arena, overlay, staging->top, &source->tree);
    return staging;
}

PluginAssessments assess_plugins(const Context *context, const PluginSource *source)
{
    Arena *arena = context->arena;
    PluginAssessments all = {0};
    PluginStaging *staging = stage_source(context, source);
    OfferedPlugins offered = find_offered_plugins(&staging->context, staging->top);
    Work work = {0};
    FOR_EACH (plugin, offered) {
        if (plugin.folder.len && !afford(staging, &work, plugin.folder))
            plugin.absence = S("it is past the limit of 1,000 plugins, a million files or 1 GiB");
        if (plugin.absence.len)
            PUSH(arena, all.unseen, (UnseenPlugin){.name = plugin.name, .reason = plugin.absence});
        else
            PUSH(arena, staging->offered, plugin);
    }
    if (failed(source->tree.error))
        PUSH(arena, all.unseen,
             (UnseenPlugin){.name = S("part of the source"), .reason = source->tree.error.cause});
    staging->assessments = NEW_ARRAY(arena, PluginAssessment, staging->offered.len);
    staging->contexts = NEW_ARRAY(arena, Context, staging->offered.len);
    parallel_for(context, "assessing plugins", staging->offered.len, assess_plugin, staging);
    for (size_t i = 0; i < staging->offered.len; i++) {
        staging->contexts[i].arena = arena; // Its worker's has been adopted.
        if (staging->assessments[i].loadout)
            PUSH(arena, all.assessed, &staging->assessments[i]);
    }
    SORT(all.assessed, riskiest_first);
    return all;
}

Assets plugin_assets(Arena *arena, const PluginAssessment *plugin, ItemKind kind)
{
    Assets assets = {0};
    FOR_EACH (asset, plugin->loadout->assets)
        if (asset_has_kind(asset, kind))
            PUSH(arena, assets, asset);
    return assets;
}

Strs plugin_codes(Arena *arena, const PluginAssessment *plugin)
{
    Strs codes = {0};
    FOR_EACH (part, plugin->parts)
        FOR_EACH (finding, part->findings)
            PUSH(arena, codes, str(finding.check->id));
    return strs_unique(arena, codes);
}
