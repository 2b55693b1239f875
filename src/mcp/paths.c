// The first check of the workspace boundary: the paths among a tool's arguments. It decides which
// texts are paths, and refuses those that lead out once their links are followed. What an operation
// finds by itself, and a link that is swapped in later, are stopped by the context's overlay.
#include "base/file.h"
#include "base/path.h"
#include "base/spelling.h"
#include "base/system.h"
#include "format/url.h"
#include "mcp/server.h"

#include <errno.h>

static bool is_drive_path(Str text)
{
    return is_alpha(str_at(text, 0)) && str_at(text, 1) == ':';
}

static bool is_file_url(Str text)
{
    return str_eq_nocase(str_take(text, strlen("file:")), S("file:"));
}

static bool is_local_source(const Context *context, Str text)
{
    if (is_one_of(text.ptr[0], "./\\~") || is_drive_path(text) || is_file_url(text))
        return true;
    if (str_has(text, "\\") || str_has(fmt(context->arena, "/{}/", text), "/../"))
        return true;
    return file_exists(context->overlay, text) || file_is_link(context->overlay, text) ||
           file_leaves_workspace(context->overlay, text);
}

static bool is_path(const Context *context, Takes takes, Str text)
{
    switch (takes) {
    case TAKES_PATH:
    case TAKES_CATALOG:
        return text.len > 0;
    case TAKES_SOURCE:
        return is_local_source(context, text);
    case TAKES_NAME_OR_PATH:
        return str_any(text, "/\\") || is_one_of(text.ptr[0], ".~");
    case TAKES_PATH_OR_PROFILE:
        return !str_starts(text, "profile:");
    default:
        return false;
    }
}

// Empty if the URL names another host.
static Str path_of_file_url(Arena *arena, Str url)
{
    Str path = str_skip(url, strlen("file:"));
    path = str_take(path, str_span_not(path, "#"));
    if (str_eat(&path, "//")) {
        str_eat(&path, "localhost");
        if (!str_starts(path, "/"))
            return S("");
    }
    return percent_decoded(arena, path);
}

static Str escape_error(Arena *arena, Str text, const char *hint)
{
    return fmt(arena, "'{}' " BOUNDARY_ERROR "{}", text, hint);
}

Str mcp_confine_path(const ToolCall *call, Takes takes, Str *text)
{
    const Context *context = call->context;
    Arena *arena = context->arena;
    if (!is_path(context, takes, *text))
        return S("");
    bool is_url = takes == TAKES_SOURCE && is_file_url(*text);
    Str written = str_swap(arena, is_url ? path_of_file_url(arena, *text) : *text, "\\", '/');
    if (!written.len || str_starts(written, "//"))
        return fmt(arena, "'{}' is a UNC path, which is refused", *text);
    if (memchr(written.ptr, '\0', written.len))
        return S("a path must not hold a NUL");

    Str path = true_spelling(arena, path_join(arena, context->workspace, written));
    ResolvedPath at = overlay_follow(arena, context->overlay, path, true);
    bool is_foreign =
        written.ptr[0] == '~' || (is_drive_path(written) && !path_is_absolute(written));
    bool is_inside = at.boundary || (at.failure == ELOOP && path_within(path, context->workspace));
    if (takes == TAKES_CATALOG) {
        if (is_foreign || (!is_inside && !call->allowed.user_scope))
            return escape_error(arena, *text,
                                "; launch with --allow-user-scope to audit other folders");
        // The result repeats the root as it was given.
        *text = ON_WINDOWS && path_is_absolute(written) ? path : written;
        return S("");
    }
    if (is_foreign || !is_inside)
        return escape_error(arena, *text, "");
    if (is_url) {
        Str fragment = str_skip(*text, str_span_not(*text, "#"));
        path = fmt(arena, "{}{}", file_url(arena, at.path), fragment);
    }
    *text = path;
    return S("");
}
