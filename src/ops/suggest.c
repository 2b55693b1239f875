// `suggest`: the skills of data/stack.c whose signals the project shows, less those that it has.
#include "ops/suggest.h"

#include "base/folder.h"
#include "base/path.h"
#include "check/directives.h"
#include "format/config.h"
#include "format/limits.h"
#include "format/text.h"
#include "install/installer.h"
#include "ops/pipeline.h"

// What the tests read, so that each thing is read once.
typedef struct {
    const Context *context;
    Str root;
    const Value *package; // package.json; NULL if it is missing or malformed
    size_t instruction_files;
} Stack;

static Stack stack_open(const Loadout *loadout)
{
    const Context *context = loadout->context;
    Str package = path_join(context->arena, loadout->root, S("package.json"));
    return (Stack){
        .context = context,
        .root = loadout->root,
        .package = config_read(context->arena, context->overlay, package, SYNTAX_BOM).root,
        .instruction_files = instruction_documents(loadout).len,
    };
}

static bool file_mentions(const Overlay *overlay, Str path, const char *text)
{
    Arena scratch = {0};
    Str content = text_decode(&scratch, file_read(&scratch, overlay, path, MAX_TEXT_BYTES).bytes);
    bool mentions = str_has(str_lower(&scratch, content), text);
    arena_free(&scratch);
    return mentions;
}

static Str evidence_for(const Stack *stack, const StackTest *test)
{
    Arena *arena = stack->context->arena;
    const Overlay *overlay = stack->context->overlay;
    switch (test->kind) {
    case STACK_DEPENDENCY:
        FOR_EACH_FIELD (table, S("dependencies devDependencies peerDependencies"), ' ')
            if (value_key(value_key(stack->package, table), str(test->subject)))
                return fmt(arena, "package.json depends on {}", test->subject);
        break;
    case STACK_FILE:
    case STACK_MENTION: {
        Folders folders = {.arena = arena, .overlay = overlay};
        Strs paths = folder_glob(&folders, stack->root, str(test->subject));
        FOR_EACH (path, paths) {
            if (test->kind == STACK_FILE)
                return fmt(arena, "{} exists", path_below(path, stack->root));
            if (file_mentions(overlay, path, test->text))
                return fmt(arena, "{} mentions {}", path_below(path, stack->root), test->text);
        }
        break;
    }
    case STACK_FOLDER:
        if (file_kind(overlay, path_join(arena, stack->root, str(test->subject))) == FILE_FOLDER)
            return fmt(arena, "{} exists", test->subject);
        break;
    case STACK_INSTRUCTION_FILES:
        if (stack->instruction_files > 1)
            return fmt(arena, "there are {} instruction files", stack->instruction_files);
        break;
    }
    return S("");
}

// A clause that says which of the tests holds, or "".
static Str stack_evidence(const Stack *stack, const StackTest *tests)
{
    FOR_ROWS (test, tests, kind) {
        Str evidence = evidence_for(stack, test);
        if (evidence.len)
            return evidence;
    }
    return S("");
}

static bool is_on_disk(const Loadout *loadout, Str name)
{
    FOR_EACH (skill, loadout->assets)
        if (asset_is_skill_md(skill) &&
            (str_eq(skill->name, name) || str_eq(path_name(path_parent(skill->path)), name)))
            return true;
    return file_exists(loadout->context->overlay,
                       fmt(loadout->context->arena, "{}/skills/{}/SKILL.md", loadout->root, name));
}

static SuggestedSkill recommend(const Loadout *loadout, const SuggestResult *answer,
                                const Suggestion *suggestion)
{
    Arena *arena = loadout->context->arena;
    SuggestedSkill recommendation = {.suggestion = suggestion};
    Strs evidence = {0};
    FOR_EACH (found, answer->stack) {
        if (str_in(str(found.signal->id), suggestion->signals)) {
            PUSH(arena, recommendation.signals, str(found.signal->id));
            PUSH(arena, evidence, found.evidence);
        }
    }
    recommendation.evidence = strs_join(arena, evidence, "; ");
    recommendation.name =
        suggestion->name ? str(suggestion->name) : path_name(str(suggestion->source));
    if (suggestion->source)
        recommendation.command =
            fmt(arena, "loadout add {}{}", suggestion->source, root_option(loadout));
    else
        recommendation.command =
            fmt(arena, "loadout self-skill install --harness detected{}", root_option(loadout));
    return recommendation;
}

static Result suggest_skills(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_SUGGEST};
    const Project *project = open_project_leniently(context, request, &result);
    if (!project)
        return result;
    ResolveOptions options = options_in_scope(project, request);
    const Loadout *loadout = resolve(context, &options);
    SuggestResult *answer = NEW(arena, SuggestResult);
    answer->root = loadout->root;
    Installer installer;
    if (!installer_open(&installer, context, loadout->root, LEVEL_PROJECT) ||
        !installer_require_manifest(&installer))
        PUSH(arena, result.notices, installer.error);
    answer->harnesses = scope_default_harnesses(installer.scope);

    Stack stack = stack_open(loadout);
    FOR_ROWS (signal, STACK_SIGNALS, id) {
        Str evidence = stack_evidence(&stack, signal->tests);
        if (evidence.len)
            PUSH(arena, answer->stack, (FoundSignal){.signal = signal, .evidence = evidence});
    }
    FOR_ROWS (suggestion, SUGGESTIONS, signals) {
        SuggestedSkill recommendation = recommend(loadout, answer, suggestion);
        if (!recommendation.signals.len || is_on_disk(loadout, recommendation.name))
            continue;
        if (!suggestion->needs || stack_evidence(&stack, suggestion->needs).len)
            PUSH(arena, answer->recommendations, recommendation);
    }
    result.suggest = answer;
    return result;
}

const Operation SUGGEST_OPERATION = {
    .name = "suggest",
    .purpose = TO_INSTALL,
    .summary = "Suggest public skills for this project's stack",
    .description = "Reads only the files at the project's root, and matches them against a short "
                   "list that is compiled in. Nothing leaves the machine.",
    .options = OPTIONS(JSON_OPTION, VERBOSE_OPTION, ROOT_OPTION),
    .examples = "loadout suggest",
    .error_code = EXIT_USAGE,
    .run = suggest_skills,
};
