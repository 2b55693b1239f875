// Runs the tests of data/stack.c against the files at a project's root.
#include "ops/suggest_stack.h"

#include "base/folder.h"
#include "base/path.h"
#include "format/config.h"
#include "format/limits.h"
#include "format/text.h"

Stack stack_open(const Loadout *loadout)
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

static Strs files_matching(const Stack *stack, const char *pattern)
{
    Folders folders = {.arena = stack->context->arena, .overlay = stack->context->overlay};
    return folder_glob(&folders, stack->root, str(pattern));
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
        Strs paths = files_matching(stack, test->subject);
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

Str stack_evidence(const Stack *stack, const StackTest *tests)
{
    FOR_ROWS (test, tests, kind) {
        Str evidence = evidence_for(stack, test);
        if (evidence.len)
            return evidence;
    }
    return S("");
}
