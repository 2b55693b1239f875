// The editor's open files. Each version of one has an arena of its own, which holds the Buffer
// itself and goes when the next version comes. Its text is also laid over the disk, in the mirror.
#include "base/file.h"
#include "base/path.h"
#include "base/spelling.h"
#include "format/text.h"
#include "format/url.h"
#include "lsp/server.h"

Str lsp_uri_path(Arena *arena, Str uri)
{
    Str path = file_url_path(arena, uri);
    if (!path_is_absolute(path) || memchr(path.ptr, '\0', path.len))
        return S("");
    return true_spelling(arena, path_join(arena, S("/"), path));
}

static Str real_path_of(Arena *arena, Str path)
{
    return file_eventual_path(arena, ON_DISK, path);
}

Str lsp_path_uri(const LspExchange *x, Str path)
{
    Str real = file_eventual_path(x->arena, x->context.overlay, path);
    for (const Buffer *buffer = x->server->buffers; buffer; buffer = buffer->next)
        if (str_eq(buffer->real_path, real))
            return buffer->uri;
    return file_url(x->arena, path);
}

// The link that points to that buffer, or else the list's last, which is NULL.
static Buffer **link_to(LspServer *server, Str uri)
{
    Buffer **link = &server->buffers;
    while (*link && !str_eq((*link)->uri, uri))
        link = &(*link)->next;
    return link;
}

Buffer *lsp_find_buffer(LspServer *server, Str uri)
{
    return *link_to(server, uri);
}

static Str named_uri(const LspExchange *x)
{
    return value_get_text(x->call.params, "textDocument.uri");
}

Buffer *lsp_named_buffer(const LspExchange *x)
{
    return lsp_find_buffer(x->server, named_uri(x));
}

OpenFile lsp_open_file(const LspExchange *x, const Buffer *buffer)
{
    return (OpenFile){.path = buffer->path,
                      .real_path = buffer->real_path,
                      .text = buffer->text,
                      .workspace = x->server->folders};
}

void lsp_mark_all_stale(LspServer *server)
{
    for (Buffer *buffer = server->buffers; buffer; buffer = buffer->next)
        if (buffer->state == BUFFER_CURRENT)
            buffer->state = BUFFER_STALE;
}

// An editor hides a file's BOM and encoding, and keeps them when it saves. No agent reads UTF-16,
// and that is all there is to say of such a file, so the disk is left to speak for it.
static void lay_over_disk(const LspExchange *x, const Buffer *buffer)
{
    Str start = file_read_start(x->arena, ON_DISK, buffer->real_path, sizeof(uint32_t)).bytes;
    Str bytes = buffer->text;
    if (str_starts(start, BOM) && !str_starts(bytes, BOM))
        bytes = fmt(x->arena, BOM "{}", bytes);
    if (text_wide_encoding(start))
        mirror_drop_text(x->server->mirror, buffer->real_path);
    else
        mirror_set_text(x->server->mirror, buffer->real_path, bytes, x->context.now);
}

static void remove_buffer(Buffer **link)
{
    Arena arena = (*link)->arena;
    *link = (*link)->next;
    arena_free(&arena);
}

static void store_version(const LspExchange *x, Str path, Str text)
{
    const Value *version = value_get(x->call.params, "textDocument.version");
    Buffer **link = link_to(x->server, named_uri(x));
    Arena arena = {0};
    Buffer *buffer = NEW(&arena, Buffer);
    *buffer = (Buffer){
        .uri = str_copy(&arena, named_uri(x)),
        .path = str_copy(&arena, path),
        .real_path = str_copy(&arena, *link ? (*link)->real_path : real_path_of(x->arena, path)),
        .text = str_copy(&arena, text),
        .state = BUFFER_EDITED};
    if (value_is(version, VALUE_INTEGER))
        buffer->version = str_copy(&arena, version->text);
    buffer->arena = arena;
    if (*link) {
        buffer->published = (*link)->published;
        remove_buffer(link);
    }
    buffer->next = *link;
    *link = buffer;
    lay_over_disk(x, buffer);
    lsp_mark_all_stale(x->server);
}

const char *lsp_did_open(LspExchange *x)
{
    const Value *text = value_get(x->call.params, "textDocument.text");
    if (!named_uri(x).len || !value_is(text, VALUE_STRING))
        return "a textDocument with a uri and a text";
    Str path = lsp_uri_path(x->arena, named_uri(x));
    if (!path.len)
        return NULL;
    lsp_look_at_disk(x);
    store_version(x, path, text->text);
    return NULL;
}

// A change without a range replaces the whole text.
static bool apply_change(const Value *change, PositionUnit unit, Buf *text)
{
    const Value *inserted = value_get(change, "text");
    const Value *range = value_get(change, "range");
    Span span = {0, text->len};
    if (!value_is(inserted, VALUE_STRING) ||
        (!value_is_absent(range) && !read_range(range, buf_str(text), unit, &span)))
        return false;
    size_t rest = text->len - span.end;
    buf_reserve(text, inserted->text.len);
    memmove(text->ptr + span.start + inserted->text.len, text->ptr + span.end, rest);
    text->len = span.start;
    buf_add(text, inserted->text);
    text->len += rest;
    return true;
}

const char *lsp_did_change(LspExchange *x)
{
    const Value *changes = value_get(x->call.params, "contentChanges");
    if (!named_uri(x).len || !value_is(changes, VALUE_LIST))
        return "a textDocument and a list of contentChanges";
    const Buffer *buffer = lsp_named_buffer(x);
    if (!buffer)
        return NULL;
    Buf text = buf_new(x->arena);
    buf_add(&text, buffer->text);
    FOR_EACH (change, changes->items)
        if (!apply_change(change, x->server->unit, &text))
            return "a text in each change, and a range whose start is not after its end";
    store_version(x, buffer->path, buf_str(&text));
    return NULL;
}

const char *lsp_did_close(LspExchange *x)
{
    if (!named_uri(x).len)
        return "a textDocument with a uri";
    Buffer **link = link_to(x->server, named_uri(x));
    if (!*link)
        return NULL;
    lsp_withdraw(x, *link);
    mirror_drop_text(x->server->mirror, (*link)->real_path);
    remove_buffer(link);
    lsp_mark_all_stale(x->server);
    return NULL;
}

void lsp_look_at_disk(LspExchange *x)
{
    x->server->looked_at_disk = x->context.now;
    if (!mirror_refresh(x->server->mirror))
        return;
    for (const Buffer *buffer = x->server->buffers; buffer; buffer = buffer->next)
        lay_over_disk(x, buffer);
    lsp_mark_all_stale(x->server);
}

const char *lsp_did_change_disk(LspExchange *x)
{
    lsp_look_at_disk(x);
    return NULL;
}
