// Neither of the other installers leaves an exact copy, and what they change is nobody's edit.
// `npx skills` leaves out some files and turns links into files. `gh skill` leaves out links, and
// writes the frontmatter anew with its own keys in it.
#include "format/editor.h"
#include "format/frontmatter.h"
#include "format/json.h"
#include "install/foreign.h"

static bool may_be_left_out(const ForeignEntry *entry, TreeFile file)
{
    if (file.kind == TREE_LINK)
        return true;
    FOR_EACH_FIELD (name, file.path, '/')
        if (!foreign_is_gh(entry) && str_in(name, "metadata.json __pypackages__"))
            return true;
    return false;
}

// The files that a link stands for, under the link's own name.
static void add_link_end(Arena *arena, Tree *copied, const Tree *upstream, Str link)
{
    Str end = {0};
    if (tree_follow(arena, upstream, link, &end) != LEADS_INSIDE)
        return;
    FOR_EACH (file, upstream->files) {
        Str rest = str_skip(file.path, end.len);
        if (file.kind != TREE_FILE || !str_eq(str_take(file.path, end.len), end) ||
            (rest.len && !str_starts(rest, "/")))
            continue;
        file.path = fmt(arena, "{}{}", link, rest);
        PUSH(arena, copied->files, file);
    }
}

Tree foreign_as_installed(Arena *arena, const ForeignEntry *entry, Tree upstream, const Tree *copy)
{
    Tree copied = {.size = upstream.size};
    FOR_EACH (file, upstream.files) {
        const TreeFile *there = tree_file(copy, file.path);
        if ((there && there->kind == file.kind) || !may_be_left_out(entry, file))
            PUSH(arena, copied.files, file);
        else if (file.kind == TREE_LINK && !foreign_is_gh(entry))
            add_link_end(arena, &copied, &upstream, file.path);
    }
    tree_seal(arena, &copied);
    return foreign_with_provenance(arena, entry, copied, copy);
}

// `gh skill` writes 1.0 as 1.
static Str comparable_text(Arena *arena, const Value *value)
{
    Str text = json_text(arena, value, JSON_CANONICAL);
    if (value->kind == VALUE_FLOAT)
        str_eat_end(&text, ".0");
    return text;
}

static void set_if_different(Arena *arena, Editor *editor, KeyPath path, const Value *old,
                             const Value *value)
{
    if (!old || !str_eq(comparable_text(arena, old), comparable_text(arena, value)))
        editor_set(editor, path, value);
}

static Value *wanted_metadata(Arena *arena, const ForeignEntry *entry, const Value *upstream,
                              const Value *copy)
{
    Value *keys = value_map(arena);
    FOR_EACH (member, value_members(upstream))
        if (!str_starts(member.key, "github-"))
            PUSH(arena, keys->members, member);
    FOR_EACH (member, value_members(copy)) {
        if (str_is(member.key, "github-tree-sha"))
            member.value = value_string(arena, entry->hash);
        else if (str_is(member.key, "github-path") &&
                 !str_eq(value_text(member.value), entry->folder) && entry->folder.len)
            member.value = value_string(arena, entry->folder);
        if (str_starts(member.key, "github-"))
            PUSH(arena, keys->members, member);
    }
    return keys;
}

// Changes a SKILL.md's frontmatter key by key, so that what is the same keeps its form.
static Error set_frontmatter(Arena *arena, Str *text, const Value *fields, const Value *metadata)
{
    Editor *editor = editor_open(arena, *text, EDITOR_FRONTMATTER);
    const Value *old = editor_root(editor);
    const Value *old_metadata = value_get(old, "metadata");
    FOR_EACH (member, value_members(old))
        if (!value_key(fields, member.key) && !str_is(member.key, "metadata"))
            editor_remove(editor, KEY_PATH(member.key));
    FOR_EACH (member, value_members(fields))
        if (!str_is(member.key, "metadata"))
            set_if_different(arena, editor, KEY_PATH(member.key), value_key(old, member.key),
                             member.value);
    FOR_EACH (member, value_members(old_metadata))
        if (!value_key(metadata, member.key))
            editor_remove(editor, KEY_PATH("metadata", member.key));
    FOR_EACH (member, value_members(metadata))
        set_if_different(arena, editor, KEY_PATH("metadata", member.key),
                         value_key(old_metadata, member.key), member.value);
    return editor_apply(editor, text);
}

// What follows the line that closes the frontmatter.
static Str body_bytes(const Document *document)
{
    Str rest =
        str_skip(document->bytes, document_file_span(document, (Span){.start = document->block.len,
                                                                      .end = document->block.len})
                                      .end);
    rest = str_skip(rest, str_find(rest, S("---")));
    str_cut(&rest, '\n');
    return rest;
}

static Str rewritten(Arena *arena, const ForeignEntry *entry, Str upstream_bytes, Str copy_bytes)
{
    Document upstream = document_parse(arena, upstream_bytes);
    Document copy = document_parse(arena, copy_bytes);
    if (!upstream.fields || !copy.fields)
        return upstream_bytes;
    const Value *metadata = wanted_metadata(arena, entry, value_get(upstream.fields, "metadata"),
                                            value_get(copy.fields, "metadata"));
    Str body = body_bytes(&upstream);
    body = str_skip(body, str_span(body, "\r\n"));
    Str text = fmt(arena, "{}{}{}", str_take(copy_bytes, copy_bytes.len - body_bytes(&copy).len),
                   body, body.len && !str_ends(body, "\n") ? "\n" : "");
    if (!failed(set_frontmatter(arena, &text, upstream.fields, metadata)))
        return text;
    text = upstream_bytes;
    return failed(set_frontmatter(arena, &text, upstream.fields, metadata)) ? upstream_bytes : text;
}

Tree foreign_with_provenance(Arena *arena, const ForeignEntry *entry, Tree upstream,
                             const Tree *copy)
{
    const TreeFile *installed = tree_file(copy, S("SKILL.md"));
    if (!foreign_is_gh(entry) || !installed)
        return upstream;
    Tree tree = {.size = upstream.size};
    FOR_EACH (file, upstream.files) {
        if (file.kind == TREE_FILE && str_is(file.path, "SKILL.md")) {
            file.bytes = rewritten(arena, entry, file.bytes, installed->bytes);
            file.digest = S("");
        }
        PUSH(arena, tree.files, file);
    }
    tree_seal(arena, &tree);
    return tree;
}
