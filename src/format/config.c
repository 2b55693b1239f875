#include "format/config.h"

#include "base/file.h"
#include "format/json.h"
#include "format/limits.h"
#include "format/text.h"
#include "format/toml.h"

static Config parse_json(Arena *arena, Str bytes, Syntax syntax)
{
    Json json = json_parse(arena, bytes);
    Config config = {.meant = json.root, .error = json.error};
    if (json.is_empty && (syntax & SYNTAX_EMPTY))
        return (Config){.meant = value_map(arena)};
    if (!json.root)
        return config;
    if (json.root->kind != VALUE_MAP)
        return (Config){.error.cause =
                            fmt(arena, "it holds {}, not an object", value_describe(json.root))};

    if (json.has_bom && !(syntax & SYNTAX_BOM))
        config.error = (Error){S("it starts with a byte order mark (BOM)"), 1, 0};
    else if (json.comment_line && !(syntax & SYNTAX_COMMENTS))
        config.error =
            (Error){S("a comment, which plain JSON does not allow"), json.comment_line, 0};
    else if (json.trailing_comma_line && !(syntax & SYNTAX_TRAILING_COMMAS))
        config.error = (Error){S("a trailing comma, which plain JSON does not allow"),
                               json.trailing_comma_line, 0};
    return config;
}

Config config_parse(Arena *arena, Str bytes, Syntax syntax)
{
    Config config = {0};
    bool utf16 = text_is_utf16(bytes);
    Str text = utf16 ? text_decode(arena, bytes) : bytes;
    if (syntax == SYNTAX_TOML)
        config.meant = toml_parse(arena, text, &config.error);
    else
        config = parse_json(arena, text, syntax);
    if (utf16)
        config.error = (Error){.cause = S("it is saved as UTF-16, not UTF-8")};
    config.root = failed(config.error) ? NULL : config.meant;
    config.text = bytes;
    config.syntax = syntax;
    return config;
}

Config config_read(Arena *arena, const Overlay *overlay, Str path, Syntax syntax)
{
    FileContent file = file_read(arena, overlay, path, MAX_CONFIG_BYTES);
    if (file.missing)
        return (Config){.path = path, .syntax = syntax};
    Config config = failed(file.error) ? (Config){.error = file.error}
                                       : config_parse(arena, file.bytes, syntax);
    config.path = path;
    config.exists = true;
    return config;
}
