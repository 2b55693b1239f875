#include "base/path.h"
#include "base/sha256.h"
#include "base/utf8.h"
#include "format/tokens.h"
#include "insight/instructions.h"
#include "resolve/resolve.h"

static bool is_rule_file(Str path)
{
    return str_has(path, "rules/") || str_has(path, "/instructions/");
}

static bool is_narrow(const Value *patterns)
{
    FOR_EACH (pattern, value_items(patterns))
        if (is_narrow(pattern))
            return true;
    return value_is_scalar(patterns) && patterns->text.len &&
           !str_in(patterns->text, "* ** **/* []");
}

// `globs: *.ts` is not valid YAML, and is how most rule files are written.
static const Value *field_of(Arena *arena, const Document *document, const char *key)
{
    if (document->fields || document->fence != FENCE_CLOSED)
        return value_get(document->fields, key);
    FOR_EACH_FIELD (line, document->block, '\n')
        if (str_is(str_cut(&line, ':'), key))
            return value_string(arena, utf8_trim(str_swap(arena, line, "\"'", ' ')));
    return NULL;
}

bool is_path_scoped(Str path, const Document *document)
{
    Arena scratch = {0};
    const Value *always = field_of(&scratch, document, "alwaysApply");
    bool is_scoped =
        (always && str_is(always->text, "false")) ||
        str_in(value_text(field_of(&scratch, document, "trigger")), "glob model_decision manual");
    FOR_EACH_FIELD (key, S("globs paths applyTo"), ' ')
        is_scoped |= is_narrow(field_of(&scratch, document, str_c(&scratch, key)));
    arena_free(&scratch);
    return is_scoped && is_rule_file(path);
}

size_t instruction_precedence(Str path)
{
    if (is_one_of(str_at(path, 0), "~/"))
        return 5;
    return str_in(path, "CLAUDE.md AGENTS.md .github/copilot-instructions.md")                 ? 10
           : str_in(path, ".claude/CLAUDE.md .gemini/GEMINI.md .windsurfrules .continuerules") ? 20
           : str_is(path, ".cursorrules")                                                      ? 30
                                                                                               : 15;
}

void put_instruction_rank(Object o, Str path)
{
    const char *kind = is_one_of(str_at(path, 0), "~/") ? "user"
                       : is_rule_file(path)             ? "scoped-rule"
                       : str_is(path, "AGENTS.md")      ? "cross-agent-root"
                       : str_is(path, ".cursorrules")   ? "legacy-root"
                       : str_has(path, "/")             ? "project-dir"
                                                        : "project-root";
    put_text(o, "scope_kind", str(kind));
    put_count(o, "precedence", instruction_precedence(path));
}

// A link to another of the files only adds its harnesses to that one. So does an import.
static void add_reader(const Loadout *loadout, Map *by_asset, const Item *item)
{
    Arena *arena = loadout->context->arena;
    InstructionDocument *file = OBTAIN(arena, by_asset, item->asset->path, InstructionDocument);
    if (!item->is_import && (!file->asset || str_eq(item->path, item->asset->path))) {
        file->asset = item->asset;
        file->path = path_relative(arena, item->path, loadout->root);
    }
    if (item->status.state <= STATE_UNTRUSTED || item->status.cause == CAUSE_INTENDED ||
        str_has(item->status.reason, "sent as"))
        PUSH(arena, file->harnesses, str(item->agent->harness->id));
}

static int by_path(const void *a, const void *b)
{
    return str_cmp((*(InstructionDocument *const *)a)->path,
                   (*(InstructionDocument *const *)b)->path);
}

InstructionSet find_instruction_documents(const Context *context, Str root)
{
    Arena *arena = context->arena;
    const Loadout *loadout = resolve_instruction_files(context, root);
    Map by_asset = {0};
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (item, agent->instructions)
            if (item->asset)
                add_reader(loadout, &by_asset, item);
    InstructionSet set = {0};
    FOR_EACH (entry, by_asset.items) {
        InstructionDocument *file = entry.value;
        if (file->asset && failed(file->asset->error))
            PUSH(arena, set.unreadable,
                 fmt(arena, "{} was not read: {}", file->path, file->asset->error.cause));
        if (!file->asset || failed(file->asset->error))
            continue;
        file->harnesses = strs_unique(arena, file->harnesses);
        file->tokens = file->asset->text_tokens ? file->asset->text_tokens
                                                : count_tokens(file->asset->document.text);
        file->is_path_scoped = is_path_scoped(file->path, &file->asset->document);
        parse_directives(arena, file);
        PUSH(arena, set.files, file);
    }
    SORT(set.files, by_path);
    return set;
}

Value *describe_instruction_documents(Arena *arena, const InstructionSet *set)
{
    Value *list = value_list(arena);
    FOR_EACH (file, set->files) {
        Object o = add_object(arena, list);
        put_text(o, "path", file->path);
        put_texts(o, "harnesses", file->harnesses);
        put_instruction_rank(o, file->path);
        put_flag(o, "is_path_scoped", file->is_path_scoped);
        put_text(o, "sha256", str_take(sha256(arena, file->asset->document.normalized), 16));
        put_count(o, "estimated_tokens", file->tokens);
        put_count(o, "directive_count", file->directives.len);
        put_count(o, "unclassified_count", file->unclassified.len);
    }
    return list;
}
