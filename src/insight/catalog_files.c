// Finding and reading every SKILL.md below a folder, whatever any agent would make of it.
#include "base/folder.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/utf8.h"
#include "check/phrases.h"
#include "format/limits.h"
#include "format/text.h"
#include "format/yaml.h"
#include "insight/catalog.h"

typedef struct {
    const Context *context;
    Folders folders;
    Str root_name;
    Map entered; // Real folders; at first, all that can be reached without a link
    CatalogTree tree;
} Walker;

static void mark_direct(Walker *w, Str real_path, size_t depth)
{
    map_add(w->folders.arena, &w->entered, real_path);
    const Folder *folder = folder_at_real_path(&w->folders, real_path);
    FOR_EACH (child, folder->children)
        if (child.kind == FILE_FOLDER && !child.is_link && depth < MAX_NESTING)
            mark_direct(w, child.real_path, depth + 1);
}

// <marketplace>/<plugin>/<version>/skills
static Str plugin_of(Arena *arena, Strs segments)
{
    return segments.len >= 4 && str_is(segments.at[3], "skills")
               ? fmt(arena, "{}@{}", segments.at[1], segments.at[0])
               : S("");
}

static void add_file(Walker *w, Str path, Str real_path)
{
    Arena *arena = w->folders.arena;
    Strs segments = strs_split(arena, path, '/');
    CatalogFile file = {path, real_path,
                        .folder = segments.len > 1 ? segments.at[segments.len - 2] : w->root_name};
    file.plugin = segments.len == 6 ? plugin_of(arena, segments) : S("");
    file.version = file.plugin.len ? segments.at[2] : S("");
    file.id = file.plugin.len ? fmt(arena, "{}:{}", segments.at[1], file.folder) : file.folder;
    PUSH(arena, w->tree.files, file);
}

static void add_version(Walker *w, Str path)
{
    Arena *arena = w->folders.arena;
    Strs segments = strs_split(arena, path, '/');
    Str plugin = plugin_of(arena, segments);
    if (plugin.len)
        GROUP(arena, &w->tree.versions, plugin, Strs, segments.at[2]);
}

static void walk(Walker *w, Str path, Str real_path, size_t depth, bool is_linked)
{
    Arena *arena = w->folders.arena;
    const Folder *folder = folder_at_real_path(&w->folders, real_path);
    w->tree.is_incomplete |= failed(folder->error);
    if (depth == 4 && !failed(folder->error))
        add_version(w, path);
    FOR_EACH (child, folder->children) {
        bool is_direct = !is_linked && !child.is_link;
        if (child.kind != FILE_FOLDER && !str_is(child.name, "SKILL.md"))
            continue;
        Str below = path.len ? fmt(arena, "{}/{}", path, child.name) : child.name;
        if (child.kind != FILE_FOLDER)
            add_file(w, below, child.real_path);
        else if (depth == MAX_NESTING)
            w->tree.is_incomplete = true;
        else if (is_direct || map_add(arena, &w->entered, child.real_path))
            walk(w, below, child.real_path, depth + 1, !is_direct);
    }
}

static Str trimmed(Str text)
{
    for (size_t before = SIZE_MAX; text.len < before;) {
        before = text.len;
        text = utf8_trim(text);
        text = str_skip(text, text.len && is_one_of(text.ptr[0], "\x1c\x1d\x1e\x1f"));
        text.len -= text.len && is_one_of(text.ptr[text.len - 1], "\x1c\x1d\x1e\x1f");
    }
    return text;
}

// A value that is one quoted string, and nothing else, loses its quotes.
static Str unwrapped_value(Arena *arena, Str value)
{
    char quote = str_at(value, 0);
    Buf out = buf_new(arena);
    for (size_t at = 1; is_one_of(quote, "\"'") && at < value.len; at++) {
        char next = str_at(value, at + 1);
        bool is_pair =
            quote == '"' ? value.ptr[at] == '\\' : value.ptr[at] == quote && next == quote;
        if (!is_pair && value.ptr[at] == quote)
            return at + 1 == value.len ? buf_str(&out) : value;
        if (is_pair && quote == '"' && !is_one_of(next, "\"\\"))
            buf_char(&out, '\\');
        at += is_pair;
        buf_char(&out, str_at(value, at));
    }
    return value;
}

// What can be told from a block that is not valid YAML. Absent if the key is.
static Str recovered_value(Arena *arena, Str block, const char *key)
{
    Buf value = buf_new(arena);
    bool is_open = false;
    FOR_EACH_FIELD (line, block, '\n') {
        Str text = trimmed(line);
        if (text.len && text.ptr != line.ptr) {
            if (is_open)
                PUT(&value, "{}{}", value.len ? " " : "", text);
            continue;
        }
        is_open = str_has(line, ":") && str_is(str_cut(&line, ':'), key);
        if (is_open) {
            value.len = 0;
            buf_reserve(&value, 1);
            buf_add(&value, str_in(trimmed(line), "> |") ? S("") : trimmed(line));
        }
    }
    return value.len ? unwrapped_value(arena, buf_str(&value)) : buf_str(&value);
}

static Str value_of(Arena *arena, const Value *fields, Str block, const char *key)
{
    const Value *value = value_key(fields, str(key));
    if (!value_is(fields, VALUE_MAP) || value_is(value, VALUE_MAP) || value_is(value, VALUE_LIST))
        return recovered_value(arena, block, key);
    return !value ? (Str){0} : value->text.len ? trimmed(value->text) : S("");
}

static const char *cut_block(Str text, Str *block)
{
    str_eat(&text, BOM);
    if (!str_is(trimmed(str_cut(&text, '\n')), "---"))
        return "no-frontmatter";
    FOR_EACH_FIELD (line, text, '\n') {
        *block = str_take(text, (size_t)(line.ptr - text.ptr));
        if (str_is(trimmed(line), "---"))
            return NULL;
    }
    return "unterminated-frontmatter";
}

static void read_one(Arena *arena, void *shared, size_t index)
{
    const Walker *w = shared;
    CatalogFile *file = &w->tree.files.at[index];
    Arena scratch = {0};
    FileContent content = file_read(&scratch, w->context->overlay, file->real_path, MAX_TEXT_BYTES);
    Str block = {0};
    if (failed(content.error) || utf8_valid_prefix(content.bytes) < content.bytes.len) {
        file->omission = OMIT_UNREADABLE;
    } else if ((file->fault = cut_block(content.bytes, &block))) {
        file->omission = OMIT_UNPARSED;
    } else {
        const Value *fields = yaml_parse(&scratch, block, 1).root;
        Str description = value_of(&scratch, fields, block, "description");
        file->fault = description.ptr ? NULL : "no-description";
        file->description = str_copy(arena, description);
        file->name = str_copy(arena, value_of(&scratch, fields, block, "name"));
        file->is_router = means_router(value_of(&scratch, fields, block, "router"));
    }
    arena_free(&scratch);
}

CatalogTree read_catalog_tree(const Context *context, const CatalogQuery *query)
{
    Str real_path = file_real_path(context->arena, context->overlay, query->folder);
    Walker w = {context, {context->arena, context->overlay}, path_name(query->folder)};
    mark_direct(&w, real_path, 0);
    walk(&w, S(""), real_path, 0, false);
    parallel_for(context, "reading skills", w.tree.files.len, read_one, &w);
    return w.tree;
}
