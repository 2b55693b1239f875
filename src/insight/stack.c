#include "insight/stack.h"

#include "base/folder.h"
#include "base/path.h"
#include "format/config.h"
#include "format/limits.h"
#include "format/text.h"
#include "insight/instructions.h"

static Strs paths_matching(const Context *context, Str root, Str pattern)
{
    Strs paths = folder_glob(&(Folders){context->arena, context->overlay}, root, pattern);
    Str plain = path_join(context->arena, root, pattern);
    if (file_kind(context->overlay, plain) == FILE_FOLDER && str_is(pattern, "terraform"))
        PUSH(context->arena, paths, plain);
    return paths;
}

static Str file_holding(const Context *context, Str root, Str pattern, Str text)
{
    Arena *arena = context->arena;
    Strs paths = paths_matching(context, root, pattern);
    FOR_EACH (path, paths) {
        Arena scratch = {0};
        Str content = text_decode(
            &scratch, file_read(&scratch, context->overlay, path, MAX_TEXT_BYTES).bytes);
        bool holds = str_find(str_lower(&scratch, content), text) != NOT_FOUND;
        arena_free(&scratch);
        if (holds)
            return fmt(arena, "{} mentions {}", path_below(path, root), text);
    }
    return S("");
}

static Str dependency(const Context *context, Str root, Str name)
{
    Arena scratch = {0};
    const Value *package = config_read(&scratch, context->overlay,
                                       path_join(&scratch, root, S("package.json")), SYNTAX_BOM)
                               .root;
    bool has_it = false;
    FOR_EACH_FIELD (table, S("dependencies devDependencies peerDependencies"), ' ')
        has_it |= value_key(value_key(package, table), name) != NULL;
    arena_free(&scratch);
    return has_it ? fmt(context->arena, "package.json depends on {}", name) : S("");
}

static Str evidence_for(const Context *context, Str root, Str test)
{
    Str kind = str_cut(&test, ' ');
    if (str_is(kind, "dep"))
        return dependency(context, root, test);
    if (str_is(kind, "in")) {
        Str pattern = str_cut(&test, ' ');
        return file_holding(context, root, pattern, test);
    }
    if (str_is(kind, "py")) {
        Str found = file_holding(context, root, S("pyproject.toml"), test);
        return found.len ? found : file_holding(context, root, S("requirements.txt"), test);
    }
    if (str_is(kind, "instructions")) {
        size_t count = find_instruction_documents(context, root).files.len;
        return count > 1 ? fmt(context->arena, "there are {} instruction files", count) : S("");
    }
    Strs paths = paths_matching(context, root, test);
    return paths.len ? fmt(context->arena, "{} exists", path_below(paths.at[0], root)) : S("");
}

Str stack_evidence(const Context *context, Str root, const char *tests)
{
    FOR_EACH_FIELD (test, str(tests), ';') {
        Str evidence = evidence_for(context, root, test);
        if (evidence.len)
            return evidence;
    }
    return S("");
}
