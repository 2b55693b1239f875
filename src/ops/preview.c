// `preview`: what one agent would make of a skill. Its folder is laid over the agent's skills
// folder in an overlay, and the project is resolved and checked through that, so the answer is the
// one that `list` and `scan` would give after an install.
#include "ops/views.h"

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "format/tokens.h"
#include "model/edit_overlay.h"
#include "ops/pipeline.h"
#include "resolve/bill.h"
#include "resolve/install_folder.h"
#include "resolve/published.h"

// What the Agent Skills format advises.
enum { MOST_BODY_TOKENS = 5000 };

// The project's copy if there are several. Failing any, a folder of that name in skills/ or the
// root.
static Str find_by_name(const Loadout *loadout, Str name, Result *result)
{
    Arena *arena = loadout->context->arena;
    Str elsewhere = {0};
    Strs names = {0};
    FOR_EACH (skill, loadout->skills) {
        Str folder = path_parent(skill->path);
        PUSH(arena, names, skill->name);
        if (!asset_is_skill_md(skill) ||
            (!str_eq(skill->name, name) && !str_eq(path_name(folder), name)))
            continue;
        if (asset_in_project(skill))
            return folder;
        if (!elsewhere.len)
            elsewhere = folder;
    }
    if (elsewhere.len)
        return elsewhere;
    FOR_EACH_FIELD (parent, S("skills ."), ' ') {
        Str folder = path_join(arena, path_join(arena, loadout->root, parent), name);
        if (file_exists(loadout->context->overlay, path_join(arena, folder, S("SKILL.md"))))
            return folder;
    }
    fail_with(result, EXIT_USAGE,
              fmt(arena, "no skill is named '{}' here{}", name, did_you_mean(arena, name, names)));
    return S("");
}

// Empty after an error.
static Str find_folder(const Context *context, Str target, const ResolveOptions *options,
                       Result *result)
{
    if (options->published &&
        published_skill_folder(context->arena, options->published, target).len)
        return published_skill_folder(context->arena, options->published, target);
    if (!str_any(target, "/\\") && !str_starts(target, "."))
        return find_by_name(resolve(context, options), target, result);
    Str folder = path_join(context->arena, context->cwd, target);
    str_eat_end(&folder, "/SKILL.md");
    return folder.len ? folder : S("/");
}

// The skill's files, which may hold settings for an agent. Its SKILL.md is as it was read, even if
// that is a link which would lead nowhere from another place.
static Tree files_to_install(const Context *context, Str folder, Str bytes)
{
    Arena *arena = context->arena;
    Tree found = tree_read(arena, context->overlay, file_real_path(arena, context->overlay, folder),
                           (TreeOptions){.keeps_bytes = true});
    Tree tree = {0};
    PUSH(arena, tree.files, (TreeFile){.path = S("SKILL.md"), .kind = TREE_FILE, .bytes = bytes});
    FOR_EACH (file, found.files)
        if (!str_is(file.path, "SKILL.md"))
            PUSH(arena, tree.files, file);
    return tree;
}

// The agent's item for that tree at `folder`. NULL if it would not even look there.
static const Item *resolve_as_installed(const Context *context, const ResolveOptions *options,
                                        Str folder, const Tree *tree)
{
    Arena *arena = context->arena;
    Edits edits = {0};
    PUSH(arena, edits, (Edit){.kind = EDIT_ADD_TREE, .path = folder, .tree = tree});
    const Context *installed = context_with_edits(context, edits);
    const Loadout *loadout = resolve(installed, options);
    Str path = file_real_path(arena, installed->overlay, path_join(arena, folder, S("SKILL.md")));
    FOR_EACH (item, loadout->agents.at[0]->skills)
        if (str_eq(item->asset->path, path))
            return item;
    return NULL;
}

// NULL unless the skill is among what --with adds.
static const Item *published_item(const Context *context, const ResolveOptions *options, Str folder)
{
    Arena *arena = context->arena;
    Str real = file_real_path(arena, context->overlay, folder);
    Str path = path_join(arena, real, S("SKILL.md"));
    bool is_published = false;
    FOR_EACH (publication, options->published->publications)
        is_published |= strs_have(publication.skill_files, path);
    if (!is_published)
        return NULL;
    const Agent *agent = resolve(context, options)->agents.at[0];
    FOR_EACH (item, agent->skills)
        if (str_eq(item->path, path))
            return item;
    return NULL;
}

// The findings about that one skill, as sentences. It is checked alone, so that they name no other.
static void add_findings(Arena *arena, const Item *item, Strs *losses)
{
    Agent agent = *item->agent;
    Loadout alone = *agent.loadout;
    Item *only_item = (Item *)item;
    Agent *only_agent = &agent;
    agent.skills = (Items){.at = &only_item, .len = 1};
    alone.agents = (Agents){.at = &only_agent, .len = 1};
    alone.assets = alone.skills = (Assets){.at = &only_item->asset, .len = 1};
    ProjectSettings settings = alone.project->settings;
    settings.body_tokens_warn = MIN(settings.body_tokens_warn, MOST_BODY_TOKENS);
    Findings findings = run_named_checks(&alone, &settings,
                                         "skill-misread skill-feature-ignored budget-body-tokens");
    FOR_EACH (finding, findings)
        PUSH(arena, *losses, fmt(arena, "{}: {}.", finding->check->id, finding->message));
}

static Strs losses_of(Arena *arena, const PreviewResult *preview)
{
    const Harness *harness = preview->harness;
    const Item *item = preview->item;
    Strs losses = {0};
    if (!preview->installed_path.len && !item) {
        PUSH(arena, losses, fmt(arena, "{} has no directory to install skills in.", harness->name));
        return losses;
    }
    if (!item) {
        PUSH(arena, losses,
             fmt(arena, "{} would not load it: it does not look in {}.", harness->name,
                 path_parent(preview->installed_path)));
        return losses;
    }
    if (!item_is_active(item))
        PUSH(arena, losses,
             fmt(arena, "{} would not load it: {}.", harness->name, item->status.reason));
    else if (item->skill.sending == SENT_CAPPED || sending_is_over_budget(item->skill.sending))
        PUSH(arena, losses, fmt(arena, "{}.", describe_sending(arena, item)));
    add_findings(arena, item, &losses);
    if (harness->support == SUPPORT_ADAPTED)
        PUSH(arena, losses,
             fmt(arena,
                 "{} is ADAPTED: it takes a skill only as plain conventions, which are always "
                 "loaded.",
                 harness->name));
    return losses;
}

static RuleFile as_rule_file(const Context *context, const PreviewResult *preview,
                             const Document *document)
{
    Arena *arena = context->arena;
    RuleFormat format = preview->harness->rule_format;
    Str description = utf8_one_line(arena, value_get_text(document->fields, "description"));
    Str head = str_replace(arena, str(format.head), "$name", preview->name);
    head = str_replace(arena, head, "$description", str_swap(arena, description, "\"", '\''));
    RuleFile rule = {
        .path = str_replace(arena, str(format.path), "$name", preview->name),
        .content = fmt(arena, "{}\n\n<!-- Generated by loadout from {}/SKILL.md -->\n{}\n", head,
                       preview->name, utf8_trim(document->body)),
    };
    if (value_get(document->fields, "allowed-tools"))
        PUSH(arena, rule.losses, S("A rule file has no allowed-tools."));
    if (str_is(value_get_text(document->fields, "context"), "fork"))
        PUSH(arena, rule.losses, S("A rule file has no context: fork."));
    FOR_EACH_FIELD (folder, S("scripts references"), ' ')
        if (file_kind(context->overlay, path_join(arena, preview->folder, folder)) == FILE_FOLDER)
            PUSH(arena, rule.losses, fmt(arena, "A rule file does not bring {}/ along.", folder));
    return rule;
}

static void describe_skill(const Context *context, const ResolveOptions *options, Str bytes,
                           PreviewResult *preview)
{
    Arena *arena = context->arena;
    Document document = document_parse(arena, bytes);
    preview->text = document.text;
    preview->body_tokens = count_tokens(document.body);
    if (preview->harness->rule_format.name)
        preview->rule = as_rule_file(context, preview, &document);
    Str skills_folder = harness_install_path(arena, preview->harness, LEVEL_PROJECT);
    if (skills_folder.len)
        preview->installed_path = fmt(arena, "{}/{}/SKILL.md", skills_folder, preview->name);
    if (options->published)
        preview->item = published_item(context, options, preview->folder);
    if (preview->item)
        preview->plugin = preview->item->plugin;
    if (skills_folder.len && !preview->item) {
        Str folder = path_parent(path_join(arena, options->root, preview->installed_path));
        Tree tree = files_to_install(context, preview->folder, bytes);
        ResolveOptions in_project = *options;
        in_project.without_project = false;
        preview->item = resolve_as_installed(context, &in_project, folder, &tree);
    }
    // Where the agent already finds the original, the copy may lose its name to that.
    const Item *winner = preview->item ? preview->item->winner : NULL;
    if (winner && !preview->plugin && str_eq(winner->asset->bytes, bytes))
        preview->item = winner;
    preview->losses = losses_of(arena, preview);
}

static Result preview(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_PREVIEW};
    if (!request->harness.len) {
        result.error = S("say which agent with --harness, such as --harness cursor");
        return result;
    }
    PreviewResult *answer = NEW(arena, PreviewResult);
    const Project *project = open_project_leniently(context, request, &result);
    if (!project || !find_harness(arena, request->harness, &result, &answer->harness))
        return result;
    ResolveOptions options = options_in_scope(project, request);
    if (!take_as_installed(context, request, &options, &result))
        return result;
    Str target = request->arguments.at[0];
    answer->folder = find_folder(context, target, &options, &result);
    if (!answer->folder.len)
        return result;
    answer->name = path_name(answer->folder);
    FileContent file = file_read(arena, context->overlay,
                                 path_join(arena, answer->folder, S("SKILL.md")), MAX_TEXT_BYTES);
    if (failed(file.error)) {
        result.error = fmt(arena, "cannot read {}/SKILL.md: {}", target, file.error.cause);
        return result;
    }
    options.harness = answer->harness;
    options.count_bodies_over = MIN(project->settings.body_tokens_warn, MOST_BODY_TOKENS);
    describe_skill(context, &options, file.bytes, answer);
    result.preview = answer;
    return result;
}

const Operation PREVIEW_OPERATION = {
    .name = "preview",
    .purpose = TO_UNDERSTAND,
    .summary = "Show what another agent would make of a skill",
    .description = "Says where the skill would go and what that agent would lose, and shows it as "
                   "a rule file for an agent that has such a format. It writes nothing.",
    .arguments = "NAME|FOLDER",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(HARNESS_OPTION, JSON_OPTION, VERBOSE_OPTION, WITH_OPTIONS, ROOT_OPTION),
    .examples = "loadout preview release-notes --harness cursor",
    .error_code = EXIT_USAGE,
    .run = preview,
};
