// The faults of a settings file that no shape can show: a key given twice, a key that has slipped
// below a TOML table, and a file that a value names and that is not there.
#include "resolve/settings.h"

// Past this many faults or named files, a hostile file is not followed further.
enum { MOST_LOOKS = 200 };

typedef struct {
    Resolver *r;
    const Item *file;
    const SettingsRules *rules;
    KeyPath at;
    size_t looks;
} KeyWalk;

static bool may_look(KeyWalk *w)
{
    return w->looks++ < MOST_LOOKS;
}

// About the key at which the walk stands. `cause` follows that key.
static void report(KeyWalk *w, Fault fault)
{
    Arena *arena = w->r->arena;
    Str key = key_path_text(arena, w->at);
    fault.path = w->file->path;
    fault.item = w->file;
    fault.cause = fmt(arena, "{Q} {}", key, fault.cause);
    fault.subject = fmt(arena, "{}{}", key, fault.subject);
    add_fault(w->r, fault);
}

static void judge_repeat(KeyWalk *w, Member lost, const Value *map)
{
    Arena *arena = w->r->arena;
    if (!is_alpha(str_at(lost.key, 0)) || str_in(w->at.at[0].text, SERVER_SETTINGS) || !may_look(w))
        return;
    const Value *last = setting_member(w->r, map, lost.key);
    Str text = w->file->config->text;
    if (str_eq(span_text(text, lost.value->span), span_text(text, last->span)))
        return;
    report(w, (Fault){.kind = FAULT_SETTING_IGNORED,
                      .loses = LOSES_VALUE,
                      .line = lost.line,
                      .subject = S(" twice"),
                      .cause = S("is given twice"),
                      .effect = S("keeps only the last"),
                      .fix = fix_advice(fmt(arena, "Merge the values at lines {} and {} of {}",
                                            lost.line, last->line,
                                            shell_path(w->r->loadout, w->file->path)))});
}

static void judge_named_file(KeyWalk *w, Str written, size_t line)
{
    Resolver *r = w->r;
    if (!written.len || !may_look(w))
        return;
    Str path = locate_written(r, written, path_parent(w->file->path));
    // Under --no-home or a workspace's boundary, what lies outside is unknown.
    bool is_in_view = path_within(path, project_folder(r)) || !r->loadout->without_home;
    if (!path.len || !is_in_view || file_exists(r->overlay, path) ||
        file_leaves_workspace(r->overlay, path))
        return;
    report(w, (Fault){.kind = FAULT_SETTINGS_INVALID,
                      .loses = w->rules->bad_value,
                      .line = line,
                      .subject = fmt(r->arena, " {}", written),
                      .cause =
                          fmt(r->arena, "names {}, which does not exist", shown(r->loadout, path)),
                      .fix = fix_advice(fmt(r->arena, "Create {}, or correct the path",
                                            shell_path(r->loadout, path)))});
}

static void judge_file_references(KeyWalk *w, const Value *value)
{
    Str rest = value->text;
    for (size_t at; (at = str_find(rest, S("{file:"))) != NOT_FOUND;) {
        rest = str_skip(rest, at + strlen("{file:"));
        if (!str_has(rest, "}"))
            return;
        Str written = str_cut(&rest, '}');
        if (!str_has(written, "{env:"))
            judge_named_file(w, written, value->line);
    }
}

static bool is_top_level_key(const SettingsRules *rules, Str key)
{
    const Field *field = shape_find_field(rules->shape->fields, key);
    return rules->open_tables && field && field->shape->kinds != KIND(MAP);
}

bool is_stray_setting(const Resolver *r, Str key)
{
    const SettingsFile *file = r->harness->settings;
    return file && is_top_level_key(file->rules, key);
}

static bool is_in_open_table(const KeyWalk *w)
{
    Str table = w->at.at[0].text;
    if (w->at.len == 2)
        return str_in(table, w->rules->open_tables);
    // A server's variables may have any name.
    return w->at.len == 3 && str_in(fmt(w->r->arena, "{}.*", table), w->rules->open_tables);
}

static void judge_member(KeyWalk *w, Member member)
{
    Resolver *r = w->r;
    if (w->at.len == 1 && w->rules->file_key && str_is(member.key, w->rules->file_key))
        judge_named_file(w, value_text(member.value), member.line);
    if (!is_top_level_key(w->rules, member.key) || member.value->kind == VALUE_MAP ||
        !is_in_open_table(w) || !may_look(w))
        return;
    Str sentence = fmt(r->arena, "Move {Q} above the first table of {}", member.key,
                       shell_path(r->loadout, w->file->path));
    Fix fix = move_key_fix(r, item_file(w->file), w->at, KEY_PATH(member.key), sentence);
    report(w, (Fault){.kind = FAULT_SETTING_IGNORED,
                      .loses = LOSES_VALUE,
                      .line = member.line,
                      .cause = S("is a top-level key written below a table's header"),
                      .fix = fix_certain(fix)});
}

static void walk(KeyWalk *w, const Value *value)
{
    Arena *arena = w->r->arena;
    if (w->rules->expands_files && value->kind == VALUE_STRING)
        judge_file_references(w, value);
    FOR_EACH (element, value->items) {
        PUSH(arena, w->at, fmt_count(element_index));
        walk(w, element);
        w->at.len--;
    }
    FOR_EACH (member, value->members) {
        PUSH(arena, w->at, fmt_str(member.key));
        judge_member(w, member);
        walk(w, member.value);
        w->at.len--;
    }
    FOR_EACH (lost, value->lost) {
        PUSH(arena, w->at, fmt_str(lost.key));
        judge_repeat(w, lost, value);
        w->at.len--;
    }
}

void judge_setting_keys(Resolver *r, const Item *file, const SettingsRules *rules)
{
    walk(&(KeyWalk){.r = r, .file = file, .rules = rules}, file->config->root);
}
