// Splits a URL at its separators, without validating it, and does percent-encoding.
#include "format/url.h"
#include "base/path.h"
#include "base/system.h"

Url url_parse(Str text)
{
    size_t separator = str_find(text, S("://"));
    if (separator == NOT_FOUND)
        return (Url){0};
    Url url = {.scheme = str_take(text, separator)};
    Str rest = str_skip(text, separator + 3);
    Str authority = str_take(rest, str_span_not(rest, "/?#\\"));
    rest = str_skip(rest, authority.len);
    url.query = str_cut(&rest, '#');
    url.path = str_cut(&url.query, '?');

    size_t at = str_find_last(authority, '@');
    if (at != NOT_FOUND) {
        url.user = str_take(authority, at);
        authority = str_skip(authority, at + 1);
    }
    if (str_starts(authority, "["))
        url.host = str_take(authority, str_span_not(authority, "]") + 1);
    else
        url.host = str_take(authority, str_span_not(authority, ":"));
    url.port = str_skip(authority, url.host.len + 1);
    return url;
}

bool url_is_local(Url url)
{
    return str_in_nocase(url.host, "localhost 127.0.0.1 0.0.0.0 [::1]");
}

Str percent_encoded(Arena *arena, Str text, const char *kept)
{
    Buf out = buf_new(arena);
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        const char encoded[] = {'%', "0123456789ABCDEF"[c >> 4], "0123456789ABCDEF"[c & 15]};
        if (is_one_of(c, ALNUM "._~-") || is_one_of(c, kept))
            buf_char(&out, text.ptr[i]);
        else
            buf_add(&out, (Str){encoded, sizeof encoded});
    }
    return buf_str(&out);
}

Str percent_decoded(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    while (text.len) {
        bool is_encoded =
            text.ptr[0] == '%' && str_span(str_take(str_skip(text, 1), 2), HEX_DIGITS) == 2;
        if (is_encoded)
            buf_char(&out, (char)(hex_value(text.ptr[1]) * 16 + hex_value(text.ptr[2])));
        else
            buf_char(&out, text.ptr[0]);
        text = str_skip(text, is_encoded ? 3 : 1);
    }
    return buf_str(&out);
}

Str file_url_path(Arena *arena, Str url)
{
    if (!str_eat(&url, "file://"))
        return S("");
    Str path = percent_decoded(arena, url);
    if (!ON_WINDOWS || !path.len)
        return path;
    return path_join(arena, S("/"), str_starts(path, "/") ? path : fmt(arena, "//{}", path));
}

Str file_url(Arena *arena, Str path)
{
    Str root = path_root(path);
    if (root.len == strlen("C:"))
        return fmt(arena, "file:///{}{}", root,
                   percent_encoded(arena, str_skip(path, root.len), "/"));
    return fmt(arena, root.len > 1 ? "file:{}" : "file://{}", percent_encoded(arena, path, "/"));
}
