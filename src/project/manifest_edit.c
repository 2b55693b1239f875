// The TOML parser says on which line a value starts, but not where it ends. So the bounds of a
// statement are found by asking it which pieces parse, and the edited text is accepted only if it
// means exactly what was intended.
#include "base/utf8.h"
#include "format/config.h"
#include "format/json.h"
#include "format/text.h"
#include "project/manifest.h"
#include "state/ledger_edit.h"

enum { MOST_TRIES = 300 };

// "key = value # comment", over one line or several. The parts follow each other in the text.
typedef struct {
    Str key;   // With the "=" and the space around it
    Str value; // Empty for a [header]
    Str tail;  // With the line end
    size_t start, end;
} Statement;

typedef struct {
    Arena *arena;
    Str text, line_end;
    Str name;
} Editor;

static const Value *parse(const Editor *e, Str text)
{
    return config_parse(e->arena, text, SYNTAX_TOML).root;
}

// The shortest start of `text` that stops before `mark`, and that parses with `ending` after it.
static Str shortest_part(const Editor *e, Str text, char mark, const char *ending)
{
    for (size_t at = 0, tries = 0; at < text.len && tries < MOST_TRIES; at++) {
        tries += text.ptr[at] == mark;
        if (text.ptr[at] == mark && parse(e, fmt(e->arena, "{}{}", str_take(text, at), ending)))
            return str_take(text, at);
    }
    return text;
}

static Statement statement_at(const Editor *e, size_t line)
{
    Str rest = str_skip(e->text, line_offset(e->text, MAX(line, 1)));
    str_eat(&rest, BOM);
    Str whole = str_take(rest, shortest_part(e, rest, '\n', "\n").len + 1);
    Str code = shortest_part(e, whole, '#', "");
    while (code.len && is_space(code.ptr[code.len - 1]))
        code.len--;
    size_t key = shortest_part(e, code, '=', "=0").len + 1;
    key += str_span(str_skip(code, key), " \t");
    size_t start = e->text.len - rest.len;
    return (Statement){str_take(code, key), str_skip(code, key), str_skip(whole, code.len), start,
                       start + whole.len};
}

static void splice(Editor *e, size_t start, size_t end, Str text)
{
    Str before = str_take(e->text, start);
    bool lacks_line_end = start == end && before.len && !str_ends(before, "\n");
    e->text = fmt(e->arena, "{}{}{}{}", before, lacks_line_end ? e->line_end : S(""), text,
                  str_skip(e->text, end));
}

static void rewrite(Editor *e, Statement old, Str value)
{
    splice(e, old.start, old.end,
           value.len ? fmt(e->arena, "{}{}{}", old.key, value, old.tail) : S(""));
}

static Str toml_key(Arena *arena, Str key)
{
    return str_all(key, ALNUM "_-") ? key : toml_string(arena, key);
}

// Empty for NULL.
static Str toml_value(Arena *arena, const Value *value)
{
    if (!value || value->kind == VALUE_STRING)
        return value ? toml_string(arena, value->text) : S("");
    Strs parts = {0};
    FOR_EACH (item, value->items)
        PUSH(arena, parts, toml_value(arena, item));
    FOR_EACH (member, value->members)
        PUSH(arena, parts, fmt(arena, "{} = {}", member.key, toml_value(arena, member.value)));
    return fmt(arena, value->kind == VALUE_LIST ? "[{}]" : "{ {} }", strs_join(arena, parts, ", "));
}

static const Value *current_entry(const Editor *e)
{
    return value_key(value_get(parse(e, e->text), "skills"), e->name);
}

// For an entry that is a [skills.NAME] table, or dotted keys.
static void set_field(Editor *e, Str key, const Value *wanted)
{
    const Value *entry = current_entry(e);
    const Value *old = value_key(entry, key);
    const Value *source = value_get(entry, "source");
    Str value = toml_value(e->arena, wanted);
    if (old && !str_eq(toml_value(e->arena, old), value)) {
        rewrite(e, statement_at(e, old->line), value);
    } else if (!old && wanted && source) {
        Statement model = statement_at(e, source->line);
        size_t dot = str_find_last(model.key, '.');
        Str prefix = str_take(model.key, dot == NOT_FOUND ? str_span(model.key, " \t") : dot + 1);
        splice(e, model.end, model.end,
               fmt(e->arena, "{}{} = {}{}", prefix, key, value, e->line_end));
    }
}

static void change_entry(Editor *e, const Value *old, const Value *wanted)
{
    Statement first = statement_at(e, old->line);
    if (str_starts(first.value, "{")) {
        rewrite(e, first, toml_value(e->arena, wanted));
        return;
    }
    FOR_EACH_FIELD (key, S("strategy harnesses ref source"), ' ')
        set_field(e, key, value_key(wanted, key));
    if (!wanted && !first.value.len)
        rewrite(e, first, S(""));
}

// The line of the [skills] header; 0 if there is none.
static size_t header_line(const Editor *e)
{
    size_t number = 0;
    FOR_EACH_FIELD (line, e->text, '\n') {
        number++;
        str_eat(&line, BOM);
        line = utf8_trim(line);
        const Value *table = str_starts(line, "[") ? value_get(parse(e, line), "skills") : NULL;
        if (table && !table->members.len)
            return number;
    }
    return 0;
}

static void add_lines(Editor *e, Str lines)
{
    size_t last = header_line(e);
    if (!last) {
        Str gap = e->text.len ? e->line_end : S("");
        splice(e, e->text.len, e->text.len,
               fmt(e->arena, "{}[skills]{}{}", gap, e->line_end, lines));
        return;
    }
    Members entries = value_members(value_get(parse(e, e->text), "skills"));
    FOR_EACH (member, entries) {
        const Value *source = value_get(member.value, "source");
        if (source && source->line == member.line)
            last = MAX(last, member.line);
    }
    size_t end = statement_at(e, last).end;
    splice(e, end, end, lines);
}

// What the ledger says, or would say with these entries in place of its own.
static Str meaning(Arena *arena, const Value *root, const Map *changes)
{
    Value *kept = value_map(arena);
    Value *skills = value_put_map(arena, kept, "skills");
    FOR_EACH (member, value_members(root))
        if (!str_is(member.key, "skills"))
            PUSH(arena, kept->members, member);
    Members entries = value_members(value_get(root, "skills"));
    FOR_EACH (member, entries)
        if (!map_get(changes, member.key))
            PUSH(arena, skills->members, member);
    FOR_EACH (change, changes->items)
        if (value_is(change.value, VALUE_MAP))
            PUSH(arena, skills->members, (Member){.key = change.key, .value = change.value});
    return json_text(arena, kept, JSON_CANONICAL);
}

static bool are_alike(Arena *arena, const Value *a, const Value *b)
{
    if (!a || !b)
        return a == b;
    return str_eq(json_text(arena, a, JSON_CANONICAL), json_text(arena, b, JSON_CANONICAL));
}

static const Value *entry_value(Arena *arena, Declared entry)
{
    Value *value = value_map(arena);
    value_put_text(arena, value, "source", entry.source);
    if (entry.ref.len)
        value_put_text(arena, value, "ref", entry.ref);
    if (entry.harnesses.len)
        value_put(arena, value, "harnesses", value_strings(arena, entry.harnesses));
    if (entry.strategy.len)
        value_put_text(arena, value, "strategy", entry.strategy);
    return entry.source.len ? value : NULL;
}

// Each change parses the text several times, which would add up over many.
static void change_in_scratch(Editor *e, Str name, const Value *wanted)
{
    Arena scratch = {0};
    Editor one = {&scratch, e->text, e->line_end, name};
    const Value *old = current_entry(&one);
    if (old)
        change_entry(&one, old, wanted);
    e->text = str_copy(e->arena, one.text);
    arena_free(&scratch);
}

Error manifest_edit(Arena *arena, Str *text, Declarations entries)
{
    Editor e = {arena, *text, str_has(*text, "\r\n") ? S("\r\n") : S("\n")};
    const Value *before = parse(&e, e.text);
    Map changes = {0};
    Buf added = buf_new(arena);
    FOR_EACH (entry, entries) {
        const Value *wanted = entry_value(arena, entry);
        const Value *old = value_key(value_get(before, "skills"), entry.name);
        if (are_alike(arena, old, wanted))
            continue;
        *map_slot(arena, &changes, entry.name) = wanted ? (void *)wanted : value_null(arena);
        if (old)
            change_in_scratch(&e, entry.name, wanted);
        else
            PUT(&added, "{} = {}{}", toml_key(arena, entry.name), toml_value(arena, wanted),
                e.line_end);
    }
    if (added.len)
        add_lines(&e, buf_str(&added));
    const Value *after = parse(&e, e.text);
    if (!before || !after ||
        !str_eq(meaning(arena, before, &changes), meaning(arena, after, &(Map){0})))
        return (Error){.cause = S("its skills cannot be edited safely; write them as a [skills] "
                                  "table with one line for each")};
    *text = e.text;
    return (Error){0};
}
