// The target may be something that the same transaction has yet to write or move, so it is looked
// up in the forecast.
#include "change/links.h"

#include "base/path.h"
#include "base/write.h"

static bool is_folder(const Overlay *disk, Source source)
{
    if (source.draft)
        return source.draft->content.kind == EDIT_ADD_TREE || source.draft->is_link_to_folder;
    return file_kind(disk, source.path) != FILE_REGULAR;
}

static Error copy_target(Arena *arena, const Overlay *disk, Source source, Edit *edit)
{
    if (source.draft && !source.is_below_draft && source.draft->content.kind != EDIT_LINK) {
        edit->kind = source.draft->content.kind;
        edit->tree = source.draft->content.tree;
        edit->bytes = source.draft->content.bytes;
        return (Error){0};
    }
    if (file_kind(disk, source.path) == FILE_FOLDER) {
        Tree *tree = NEW(arena, Tree);
        *tree = tree_read(arena, disk, file_real_path(arena, disk, source.path),
                          (TreeOptions){.keeps_bytes = true});
        edit->kind = EDIT_ADD_TREE;
        edit->tree = tree;
        return tree->error;
    }
    FileContent file = file_read(arena, disk, source.path, MAX_TREE_BYTES);
    edit->kind = EDIT_WRITE;
    edit->bytes = file.bytes;
    return file.error;
}

Error fit_link(Forecast *forecast, Draft *draft, Strs *notices)
{
    Arena *arena = forecast->arena;
    const Context *context = forecast->journal->context;
    Str base = forecast->journal->scope.base;
    Edit *edit = &draft->content;
    Str target = path_join(arena, path_parent(edit->path), edit->target);
    Source source = forecast_source(forecast, target);
    draft->is_link_to_folder = is_folder(context->overlay, source);
    LinkSupport support = link_support(edit->path);
    if (support == LINKS_SYMBOLIC ||
        (support == LINKS_JUNCTIONS && draft->is_link_to_folder && path_is_absolute(edit->target)))
        return (Error){0};
    bool is_junction = support == LINKS_JUNCTIONS && draft->is_link_to_folder;
    PUSH(arena, *notices,
         fmt(arena, "no symbolic link can be made here, so {} is a {} {}",
             path_shown_from(context, base, edit->path), is_junction ? "junction to" : "copy of",
             path_shown_from(context, base, target)));
    if (is_junction) {
        edit->target = target;
        return (Error){0};
    }
    // A stranger's link must not bring a private file into the checkout.
    Error error = forecast_resolve(forecast, &target, true);
    if (is_in_checkout(context, &forecast->journal->scope, edit->path) &&
        !is_in_checkout(context, &forecast->journal->scope, target))
        TRY(error,
            new_error(arena, "no link can be made here, and its target is outside the project"));
    return TRY(error, copy_target(arena, context->overlay, source, edit));
}

// Only in its plainest spelling can the link be told from the copy again, to check the lockfile.
static const TreeFile *plain_target(Arena *arena, const Tree *tree, Str top, TreeFile link)
{
    Str folder = path_parent(path_join(arena, top, link.path));
    Str target = path_join(arena, folder, link.bytes);
    if (!path_within(target, top) || !str_eq(path_relative(arena, target, folder), link.bytes))
        return NULL;
    const TreeFile *file = tree_file(tree, path_below(target, top));
    return file && file->kind == TREE_FILE ? file : NULL;
}

void fit_links_in_tree(const Forecast *forecast, Draft *draft, Strs *notices)
{
    Arena *arena = forecast->arena;
    const Journal *journal = forecast->journal;
    Edit *edit = &draft->content;
    if (link_support(edit->path) == LINKS_SYMBOLIC)
        return;
    size_t earlier_notices = notices->len;
    Tree *fitted = NEW(arena, Tree);
    FOR_EACH (file, edit->tree->files) {
        const TreeFile *target =
            file.kind == TREE_LINK ? plain_target(arena, edit->tree, edit->path, file) : NULL;
        PUSH(arena, fitted->files, target ? *target : file);
        LAST(fitted->files).path = file.path;
        if (target)
            PUSH(arena, *notices,
                 fmt(arena, "no symbolic link can be made here, so {}/{} is a copy of {}",
                     path_shown_from(journal->context, journal->scope.base, edit->path), file.path,
                     target->path));
    }
    if (notices->len == earlier_notices)
        return;
    tree_seal(arena, fitted);
    edit->tree = fitted;
}
