// Each agent that reads the file follows the cursor's path down its own shapes, and adds what it
// finds there.
#include "resolve/terms.h"

#include "base/path.h"
#include "model/keys.h"
#include "model/rules/hooks.h"
#include "model/rules/meanings.h"
#include "model/rules/servers.h"
#include "model/rules/settings.h"
#include "model/rules/subagents.h"

typedef struct {
    Arena *arena;
    Cursor cursor;
    const Harness *harness; // Whose words are being added
    Terms terms;
} Collector;

static Str meaning_of(const Meaning *meanings, Str word)
{
    FOR_ROWS (row, meanings, words)
        if (str_in(word, row->words))
            return str(row->text);
    return S("");
}

static Term *add_term(Collector *c, Str word, TermKind kind, Str meaning, Str use)
{
    Term *term = OBTAIN(c->arena, &c->terms.by_word, word, Term);
    term->word = word;
    term->kind = kind;
    if (!term->meaning.len)
        term->meaning = meaning;
    if (!c->harness || (term->uses.len && LAST(term->uses).harness == c->harness))
        return term;
    PUSH(c->arena, term->uses, (TermUse){.harness = c->harness, .text = use});
    FOR_EACH (reader, c->terms.readers)
        if (reader == c->harness)
            return term;
    PUSH(c->arena, c->terms.readers, c->harness);
    return term;
}

static void add_words(Collector *c, const char *words, TermKind kind, const Meaning *meanings,
                      Str use)
{
    FOR_EACH_FIELD (word, str(words), ' ')
        if (word.len)
            add_term(c, word, kind, meaning_of(meanings, word), use);
}

static void add_tools(Collector *c, const char *names)
{
    add_words(c, names, TERM_TOOL, TOOL_MEANINGS, S("has this tool"));
}

static void add_choices(Collector *c, const Shape *shape)
{
    if (!shape)
        return;
    add_words(c, shape->words, TERM_VALUE, NULL, S("accepts it"));
    if (shape->kinds & KIND(BOOL) && shape->kinds != ANY_KIND && !c->cursor.is_quoted)
        FOR_EACH_FIELD (word, S("true false"), ' ')
            add_term(c, word, TERM_VALUE, S(""), S("accepts it"))->is_bare = true;
}

static Strs steps_after(Strs path, size_t count)
{
    return count < path.len ? (Strs){.at = path.at + count, .len = path.len - count} : (Strs){0};
}

// `pattern` is dotted. In it, "[]" is an item of a list, and "*" or "$project" any key.
static bool path_starts(Strs path, const char *pattern, Strs *rest)
{
    size_t count = 0;
    FOR_EACH_FIELD (step, str(pattern), '.') {
        if (count == path.len)
            return false;
        Str given = path.at[count++];
        if (str_in(step, "* $project") ? !given.len
                                       : !str_eq(given, str_is(step, "[]") ? S("") : step))
            return false;
    }
    *rest = steps_after(path, count);
    return true;
}

static bool is_at(Strs path, const char *pattern)
{
    Strs rest;
    return path_starts(path, pattern, &rest) && !rest.len;
}

// What a walk down a shape takes along.
typedef struct {
    const Shape *shape;
    Consequence loses, most;
    const Meaning *meanings;
    bool has_dotted_meanings;
} Descent;

static Descent into(Descent at, const Shape *shape, Consequence loses)
{
    at.shape = shape;
    if (shape && shape->loses)
        at.loses = shape->loses;
    if (loses)
        at.loses = loses;
    return at;
}

static Str describe_field(const Collector *c, Descent at, const Field *field)
{
    static const char *const costs[] = {
        [LOSES_VALUE] = ", and ignores any other value",
        [LOSES_ENTRY] = ", and drops the entry for any other value",
        [LOSES_FILE] = ", and ignores the whole file for any other value",
        [LOSES_START] = ", and does not start with any other value"};
    if (!field->shape || field->shape->kinds == ANY_KIND)
        return S("reads it");
    Consequence loses = into(at, field->shape, field->loses).loses;
    return fmt(c->arena, "{} {}{}", field->required ? "needs" : "takes", field->shape->name,
               costs[at.most ? MIN(loses, at.most) : loses]);
}

static Str key_meaning(const Collector *c, Descent at, Str key)
{
    if (at.has_dotted_meanings && c->cursor.path.len)
        key = fmt(c->arena, "{}.{}", strs_join(c->arena, c->cursor.path, "."), key);
    return meaning_of(at.meanings, key);
}

static void add_keys(Collector *c, Descent at)
{
    FOR_ROWS (field, at.shape->fields, key)
        add_term(c, str(field->key), TERM_KEY, key_meaning(c, at, str(field->key)),
                 describe_field(c, at, field));
    // In a settings file these are real keys, but for those that only pass for comments or are
    // judged apart.
    FOR_EACH_FIELD (key, str(at.has_dotted_meanings ? at.shape->more_keys : NULL), ' ')
        if (key.len && !str_in(key, "// $comment _comment hooks " SERVER_SETTINGS))
            add_term(c, key, TERM_KEY, key_meaning(c, at, key), S("reads it"));
}

static void add_from_shape(Collector *c, Descent at, Strs path)
{
    for (size_t i = 0; at.shape && i < path.len; i++) {
        const Field *field = shape_find_field(at.shape->fields, path.at[i]);
        if (field)
            at = into(at, field->shape, field->loses);
        else
            at = into(at, path.at[i].len ? at.shape->others : at.shape->items, LOSES_UNSTATED);
    }
    if (at.shape && c->cursor.place == AT_KEY)
        add_keys(c, at);
    else
        add_choices(c, at.shape);
}

static Str describe_event(const Collector *c, const HookEvent *event)
{
    if (event->matches_tools)
        return S("has this event, and compares its matcher with the tool's name");
    if (event->values)
        return fmt(c->arena, "has this event, and compares its matcher with one of [{}]",
                   event->values);
    return S("has this event");
}

static void add_handler_terms(Collector *c, const HookRules *rules, Descent at, Strs path)
{
    bool is_at_top = c->cursor.place == AT_KEY && !path.len;
    if (is_at_top)
        add_words(c, "type", TERM_KEY, HOOK_KEY_MEANINGS,
                  rules->needs_type ? S("needs it") : S("reads it"));
    if (is_at_top) {
        Str unit =
            rules->counts_milliseconds ? S("counts it in milliseconds") : S("counts it in seconds");
        if (rules->counts_milliseconds ||
            shape_find_field(rules->handlers->shape->fields, S("timeout")))
            add_words(c, "timeout", TERM_KEY, HOOK_KEY_MEANINGS, unit);
    }
    FOR_ROWS (handler, rules->handlers, name) {
        if (!handler->shape)
            continue;
        if (is_at(path, "type"))
            add_term(c, str(handler->name), TERM_VALUE, S(""), S("runs hooks of this type"));
        add_from_shape(c, into(at, handler->shape, LOSES_UNSTATED), path);
        if (is_at_top)
            add_words(c, handler->actions, TERM_KEY, HOOK_KEY_MEANINGS, S("reads it"));
    }
}

static void add_matcher_terms(Collector *c, const HookRules *rules, const HookEvent *event)
{
    add_words(c, event->values, TERM_VALUE, NULL, S("can give this cause"));
    if (!event->matches_tools)
        return;
    add_tools(c, rules->tools);
    add_tools(c, rules->tool_aliases);
}

static void add_hook_terms(Collector *c, const HookRules *rules, Consequence loses)
{
    Strs path = c->cursor.path;
    bool is_at_key = c->cursor.place == AT_KEY;
    if (is_at_key && !path.len)
        add_words(c, "hooks", TERM_KEY, HOOK_KEY_MEANINGS, S("runs them"));
    if (is_at_key && is_at(path, "hooks"))
        FOR_ROWS (event, rules->events, names)
            add_words(c, event->names, TERM_EVENT, EVENT_MEANINGS, describe_event(c, event));
    Strs inner;
    const HookEvent *event =
        path_starts(path, "hooks.*.[]", &inner) ? hook_event(rules, path.at[1]) : NULL;
    if (!event)
        return;
    Descent at = {.loses = MAX(loses, event->loses), .meanings = HOOK_KEY_MEANINGS};
    if (rules->group && is_at_key && !inner.len)
        add_words(c, "matcher hooks", TERM_KEY, HOOK_KEY_MEANINGS, S("reads it"));
    if (is_at(inner, "matcher"))
        add_matcher_terms(c, rules, event);
    else if ((rules->group && path_starts(inner, "hooks.[]", &inner)) || rules->takes_lone_handlers)
        add_handler_terms(c, rules, at, inner);
}

static void add_settings_terms(Collector *c, const SettingsFile *file)
{
    const SettingsRules *rules = file->rules;
    Descent at = {.loses = rules->bad_value, .most = rules->most, .has_dotted_meanings = true};
    FOR_ROWS (row, SETTING_MEANINGS, harness)
        if (strcmp(row->harness, c->harness->id) == 0)
            at.meanings = row->meanings;
    Strs path = c->cursor.path;
    add_from_shape(c, into(at, rules->shape, LOSES_UNSTATED), path);
    if (c->cursor.place == AT_KEY && !path.len)
        add_words(c, file->only_keys, TERM_KEY, at.meanings, S("reads it too"));
    if (rules->permissions && is_at(path, "permissions.*.[]") &&
        str_in(path.at[1], "allow ask deny"))
        add_tools(c, rules->permissions->tools);
    if (c->harness->hooks && c->harness->hooks->settings_lose && !file->only_keys)
        add_hook_terms(c, c->harness->hooks, c->harness->hooks->settings_lose);
}

static void add_server_terms(Collector *c, const ServerFile *file)
{
    const EntryRules *rules = c->harness->mcp->entries;
    if (c->cursor.place == AT_KEY && !c->cursor.path.len && !str_has(str(file->key), "."))
        add_words(c, file->key, TERM_KEY, SERVER_KEY_MEANINGS, S("starts or contacts them"));
    Strs inner;
    if (!rules ||
        !path_starts(c->cursor.path, str_c(c->arena, fmt(c->arena, "{}.*", file->key)), &inner))
        return;
    Descent at = {.loses = rules->is_fatal ? LOSES_START : LOSES_ENTRY,
                  .meanings = SERVER_KEY_MEANINGS};
    const Transport *transports[] = {&rules->local, &rules->remote};
    for (size_t i = 0; i < COUNT_OF(transports); i++) {
        add_from_shape(c, into(at, transports[i]->shape, LOSES_UNSTATED), inner);
        if (transports[i]->types && c->cursor.place == AT_KEY && !inner.len)
            add_words(c, "type", TERM_KEY, SERVER_KEY_MEANINGS, S("reads it"));
        if (is_at(inner, "type"))
            add_words(c, transports[i]->types, TERM_VALUE, NULL, S("accepts it"));
    }
}

// A project's path counts in any folder.
static bool place_has(const Context *context, const Place *place, Str path)
{
    FOR_EACH_FIELD (pattern, str(place->paths), ';') {
        Str below = path;
        if (str_eat(&pattern, "~/")) {
            if (!context->home.len || !path_within(path, context->home))
                continue;
            below = path_below(path, context->home);
        } else {
            pattern = fmt(context->arena, "**/{}", str_skip(pattern, str_span(pattern, "/")));
        }
        if (path_matches(pattern, below))
            return true;
    }
    return false;
}

static void add_config_terms(Collector *c, const Context *context, Str path)
{
    const Harness *harness = c->harness;
    FOR_ROWS (file, harness->settings, place.paths)
        if (file->role == ROLE_SETTINGS && place_has(context, &file->place, path))
            add_settings_terms(c, file);
    if (harness->hooks)
        FOR_ROWS (file, harness->hooks->files, place.paths)
            if (!file->belongs_in && place_has(context, &file->place, path))
                add_hook_terms(c, harness->hooks,
                               file->is_borrowed ? LOSES_UNSTATED : harness->hooks->loses);
    if (harness->mcp)
        FOR_ROWS (file, harness->mcp->files, place.paths)
            if (file->key && place_has(context, &file->place, path))
                add_server_terms(c, file);
}

static bool is_in_claude_plugin(const Context *context, Str hooks_file)
{
    Str manifests = path_join(context->arena, path_parent(hooks_file), S("../.claude-plugin"));
    return str_ends(hooks_file, "/hooks/hooks.json") && file_exists(context->overlay, manifests);
}

Terms terms_in_config(const Context *context, Str path, Cursor cursor)
{
    Collector c = {.arena = context->arena, .cursor = cursor};
    for (c.harness = HARNESSES; c.harness < HARNESSES + HARNESS_COUNT; c.harness++) {
        add_config_terms(&c, context, path);
        if (c.harness->hooks == &CLAUDE_HOOKS && is_in_claude_plugin(context, path))
            add_hook_terms(&c, &CLAUDE_HOOKS, CLAUDE_HOOKS.loses);
    }
    return c.terms;
}

static void add_frontmatter_key(Collector *c, const FrontmatterKey *key)
{
    Str meaning = str(key->meaning);
    if (key->spec)
        meaning = fmt(c->arena, "{} The Agent Skills specification {} it.", meaning,
                      key->spec->required ? "requires" : "defines");
    c->harness = NULL;
    add_term(c, key->name, TERM_KEY, meaning, S(""));
    FOR_EACH (use, key->uses) {
        c->harness = use.harness;
        add_term(c, key->name, TERM_KEY, meaning,
                 use.field->use ? str(use.field->use) : S("reads it"));
    }
}

static void add_tool_list(Collector *c)
{
    const SubagentRules *subagents = c->harness->subagents;
    if (subagents && subagents->tools)
        for (const char *const *names = subagents->tools->names; *names; names++)
            add_tools(c, *names);
    else if (c->harness->hooks)
        add_tools(c, c->harness->hooks->tools);
}

static void add_frontmatter_value(Collector *c, const FrontmatterKey *key, KeyUse use)
{
    c->harness = use.harness;
    if (str_in(key->name, "allowed-tools disallowed-tools tools disallowedTools"))
        add_tool_list(c);
    else if (str_is(key->name, "hooks") && use.harness->hooks)
        add_hook_terms(c, use.harness->hooks, LOSES_UNSTATED);
    else
        add_from_shape(c, (Descent){.shape = use.field->shape}, steps_after(c->cursor.path, 1));
}

// A skill can be installed for any agent. Other files are in one agent's format.
static bool is_reader(Items items, const Harness *harness)
{
    FOR_EACH (item, items)
        if (item->kind == ITEM_SKILL || item->agent->harness == harness)
            return true;
    return false;
}

static FrontmatterKeys keys_of(Arena *arena, Items items)
{
    const Item *item = items.at[0];
    if (!item->asset ||
        (item->kind == ITEM_INSTRUCTION && item->instruction.kind != INSTRUCTION_RULE))
        return (FrontmatterKeys){0};
    FrontmatterKeys all = frontmatter_keys(arena, item->kind, str_ends(item->asset->path, ".toml"));
    FrontmatterKeys kept = {0};
    FOR_EACH (key, all) {
        FrontmatterKey own = {.name = key.name, .meaning = key.meaning, .spec = key.spec};
        FOR_EACH (use, key.uses)
            if (is_reader(items, use.harness))
                PUSH(arena, own.uses, use);
        if (own.spec || own.uses.len)
            PUSH(arena, kept, own);
    }
    return kept;
}

Terms terms_in_frontmatter(Arena *arena, Items items, Cursor cursor)
{
    Collector c = {.arena = arena, .cursor = cursor};
    if (!items.len)
        return c.terms;
    FrontmatterKeys keys = keys_of(arena, items);
    FOR_EACH (key, keys) {
        if (cursor.place == AT_KEY && !cursor.path.len)
            add_frontmatter_key(&c, &key);
        else if (cursor.path.len && str_eq(cursor.path.at[0], key.name))
            FOR_EACH (use, key.uses)
                add_frontmatter_value(&c, &key, use);
    }
    return c.terms;
}
