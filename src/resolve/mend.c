// Edits are worked out from bytes that the resolver has read, by the one editor. Those for JSON and
// TOML get no shell command, which would quote a line that may hold a credential.
#include "resolve/mend.h"

#include "base/utf8.h"
#include "format/json.h"
#include "format/text.h"
#include "model/rules/skills.h"

DataFile item_file(const Item *item)
{
    return (DataFile){.path = item->path,
                      .level = item->level,
                      .plugin = item->plugin,
                      .config = item->server ? item->server->config : item->config,
                      .asset = item->asset};
}

static Str file_bytes(DataFile file)
{
    if (file.config)
        return file.config->text;
    return file.asset ? file.asset->bytes : S("");
}

static bool may_change(Resolver *r, DataFile file)
{
    return file.level != LEVEL_MACHINE && !plugin_is_stored(file.plugin) && file_bytes(file).len &&
           may_edit(r, file_bytes(file));
}

Editor *open_editor(Resolver *r, DataFile file)
{
    if (!may_change(r, file))
        return NULL;
    if (file.config)
        return editor_open_config(r->arena, file.config);
    bool is_toml = str_ends(file.path, ".toml");
    return editor_open(r->arena, file.asset->bytes, is_toml ? EDITOR_TOML : EDITOR_FRONTMATTER);
}

Fix splices_fix(Resolver *r, DataFile file, Splices splices, Str sentence)
{
    if (!splices.len)
        return fix_advice(sentence);
    Str path = file.config ? file.path : file.asset->path;
    Edit edit = edit_splices(r->arena, path, file_bytes(file), splices);
    Fix fix = fix_described(r->context, sentence, edit);
    if (file.config)
        fix.command = S("");
    return fix;
}

Fix editor_fix(Resolver *r, DataFile file, Editor *editor, Str sentence)
{
    Splices splices = {0};
    if (!editor || failed(editor_splices(editor, &splices)))
        return fix_advice(sentence);
    return splices_fix(r, file, splices, sentence);
}

Fix set_value_fix(Resolver *r, DataFile file, KeyPath at, const Value *value, Str sentence)
{
    Editor *editor = open_editor(r, file);
    if (editor)
        editor_set(editor, at, value);
    return editor_fix(r, file, editor, sentence);
}

Fix remove_key_fix(Resolver *r, DataFile file, KeyPath at, Str sentence)
{
    Editor *editor = open_editor(r, file);
    if (editor)
        editor_remove(editor, at);
    return editor_fix(r, file, editor, sentence);
}

static const Value *value_at(const Value *value, KeyPath path)
{
    FOR_EACH (step, path) {
        Values items = value_items(value);
        if (!step.is_count)
            value = value_key(value, step.text);
        else
            value = step.count < items.len ? items.at[step.count] : NULL;
    }
    return value;
}

static const Value *parent_at(const Value *root, KeyPath path)
{
    path.len--;
    return value_at(root, path);
}

Fix move_key_fix(Resolver *r, DataFile file, KeyPath from, KeyPath to, Str sentence)
{
    Editor *editor = open_editor(r, file);
    const Value *root = editor ? editor_root(editor) : NULL;
    const Value *value = value_at(root, from);
    if (!value || value_at(root, to))
        return fix_advice(sentence);
    if (parent_at(root, from) == parent_at(root, to)) {
        editor_rename(editor, from, LAST(to).text);
    } else {
        editor_remove(editor, from);
        editor_set(editor, to, value);
    }
    return editor_fix(r, file, editor, sentence);
}

// model = gpt-5
static Fix bare_word_fix(Resolver *r, DataFile file, Str path)
{
    const Config *config = file.config;
    Str line = text_line(config->text, config->error.line);
    Str word = line;
    str_cut(&word, '=');
    word = utf8_trim(word);
    if (!(config->syntax & SYNTAX_TOML) || !is_alpha(str_at(word, 0)) ||
        !str_all(word, ALNUM "._-/") || str_in_nocase(word, "true false yes no none null") ||
        !may_change(r, file))
        return fix_advice(fmt(r->arena, "Repair line {} of {}", config->error.line, path));
    size_t start = (size_t)(word.ptr - config->text.ptr);
    Splices splices = {0};
    PUSH(r->arena, splices, (Splice){.span = {start, start}, .text = S("\"")});
    PUSH(r->arena, splices,
         (Splice){.span = {start + word.len, start + word.len}, .text = S("\"")});
    Str sentence =
        fmt(r->arena, "Put quotes around the value on line {} of {}", config->error.line, path);
    Fix fix = splices_fix(r, file, splices, sentence);
    Config mended =
        config_parse(r->arena, splices_apply(r->arena, config->text, splices), config->syntax);
    return mended.root ? fix_certain(fix) : fix;
}

Fix syntax_fix(Resolver *r, DataFile file)
{
    const Config *config = file.config;
    Str path = shell_path(r->loadout, file.path);
    if (config->error.kind == ERROR_ENCODING)
        return fix_advice(fmt(r->arena, "Save {} as UTF-8", path));
    if (!config->meant && config->error.line)
        return bare_word_fix(r, file, path);
    if (!config->meant || !may_change(r, file))
        return fix_advice(fmt(r->arena, "Repair {}", path));
    Splices splices = config_refused_parts(r->arena, config);
    // A comment is the author's own words, so dropping it is the author's choice.
    if (!(config->syntax & SYNTAX_COMMENTS) && json_parse(r->arena, config->text).comment_line)
        return splices_fix(r, file, splices, fmt(r->arena, "Take the comments out of {}", path));
    const char *what = str_starts(config->text, BOM) && !(config->syntax & SYNTAX_BOM)
                           ? "byte order mark"
                           : "trailing comma";
    return fix_certain(
        splices_fix(r, file, splices, fmt(r->arena, "Take the {} out of {}", what, path)));
}

bool claim_target(Resolver *r, Str target, Str path)
{
    Str *claimant = OBTAIN(r->arena, &r->disk->fix_targets, target, Str);
    if (!claimant->len)
        *claimant = path;
    return str_eq(*claimant, path) && !file_exists(r->overlay, target) &&
           !file_is_link(r->overlay, target);
}

bool is_set_aside(Str path)
{
    static const char words[] =
        "archive archived archives attic backup backups bak deprecated disabled doc docs draft "
        "drafts "
        "example examples fixtures inactive legacy off old optional parked reference references "
        "retired "
        "sample samples template templates test tests tmp trash unused vendor wip";
    FOR_EACH_FIELD (name, path, '/') {
        if (is_one_of(str_at(name, 0), "._"))
            return true;
        for (; name.len; name = str_skip(name, str_span(name, ALNUM) + 1))
            if (str_in_nocase(str_take(name, str_span(name, ALNUM)), words))
                return true;
    }
    return false;
}

Fix move_file_fix(Resolver *r, Str path, Str target)
{
    // A link that moves to another folder no longer leads to the same place.
    bool breaks_link =
        file_is_link(r->overlay, path) && !str_eq(path_parent(path), path_parent(target));
    if (!breaks_link && claim_target(r, target, path))
        return fix_edit(r->context, edit_move(path, target));
    return fix_advice(fmt(r->arena, "Put what {} holds in {}", shell_path(r->loadout, path),
                          shell_path(r->loadout, target)));
}
