// A key, an event or a tool is explained from the tables. A name or a description is explained from
// the loadout: what it costs, and what becomes of the file in each agent.
#include "ops/file_help.h"

#include "base/utf8.h"
#include "format/tokens.h"
#include "resolve/resolver.h"

enum { MOST_NAMED = 12 };

typedef struct {
    CursorSyntax syntax;
    Cursor cursor;
    FileReport report; // Not for a file of settings
    Terms terms;
} Spot;

static CursorSyntax syntax_of(Str path)
{
    if (str_ends(path, ".json") || str_ends(path, ".jsonc"))
        return CURSOR_IN_JSON;
    return str_ends(path, ".toml") ? CURSOR_IN_TOML : CURSOR_IN_FRONTMATTER;
}

static Spot look_at(const Context *context, OpenFile file, size_t offset)
{
    Spot spot = {.syntax = syntax_of(file.path)};
    spot.cursor = cursor_at(context->arena, file.text, offset, spot.syntax);
    if (spot.cursor.place == AT_NOTHING)
        return spot;
    if (spot.syntax != CURSOR_IN_FRONTMATTER)
        spot.terms = terms_in_config(context, file.path, spot.cursor);
    if (spot.syntax == CURSOR_IN_JSON || spot.terms.by_word.items.len)
        return spot;
    spot.report = examine_open_file(context, file);
    spot.terms = terms_in_frontmatter(context->arena, spot.report.items, spot.cursor);
    return spot;
}

// One line for all the agents of which the same is said. `groups` has their names by that text.
static void add_agent_lines(Arena *arena, const Map *groups, Strs *lines)
{
    FOR_EACH (group, groups->items)
        PUSH(arena, *lines,
             fmt(arena, "- {}: {}", strs_sentence(arena, *(const Strs *)group.value, MOST_NAMED),
                 group.key));
}

static bool is_used_by(const Term *term, const Harness *harness)
{
    FOR_EACH (use, term->uses)
        if (use.harness == harness)
            return true;
    return false;
}

static Strs describe_term(Arena *arena, const Terms *terms, const Term *term)
{
    Strs lines = {0};
    Map groups = {0};
    if (term->meaning.len)
        PUSH(arena, lines, term->meaning);
    FOR_EACH (use, term->uses)
        GROUP(arena, &groups, use.text, Strs, str(use.harness->name));
    Str unknown = term->kind == TERM_KEY ? S("not known to read it") : S("not known to have it");
    FOR_EACH (reader, terms->readers)
        if (!is_used_by(term, reader))
            GROUP(arena, &groups, unknown, Strs, str(reader->name));
    add_agent_lines(arena, &groups, &lines);
    return lines;
}

static Str describe_state(Arena *arena, const Item *item)
{
    bool is_installed = !item->agent->loadout->is_authored;
    Buf text = buf_new(arena);
    PUT(&text, "{}{}", is_installed ? "" : "would be ", state_name(item->status.state));
    if (item->status.reason.len)
        PUT(&text, " ({})", item->status.reason);
    if (is_installed && item_is_billed(item, false))
        PUT(&text, ", {n} token{s} in every session", item_cost(item));
    if (is_installed && item->kind != ITEM_INSTRUCTION && item->skill.sending != SENT_WHOLE)
        PUT(&text, "; {}", describe_sending(arena, item));
    return buf_str(&text);
}

static Strs describe_asset(Arena *arena, Items items)
{
    const Asset *asset = items.at[0]->asset;
    Strs lines = {0};
    Map groups = {0};
    PUSH(arena, lines,
         fmt(arena,
             "Name and description: {n} token{s}, with {n} character{s} of description. Body: {n} "
             "token{s}.",
             count_listing_tokens(asset->name, asset->description), utf8_length(asset->description),
             count_tokens(asset->document.body)));
    FOR_EACH (item, items)
        GROUP(arena, &groups, describe_state(arena, item), Strs, str(item->agent->harness->name));
    add_agent_lines(arena, &groups, &lines);
    return lines;
}

Explanation explain_in_file(const Context *context, OpenFile file, size_t offset)
{
    Arena *arena = context->arena;
    Spot spot = look_at(context, file, offset);
    Explanation explanation = {.span = spot.cursor.word};
    Str word = span_text(file.text, spot.cursor.word);
    const Term *term = map_get(&spot.terms.by_word, word);
    if (term)
        explanation.lines = describe_term(arena, &spot.terms, term);
    Items items = spot.report.items;
    Str key = spot.cursor.path.len ? spot.cursor.path.at[0] : word;
    if (!items.len || !items.at[0]->asset || !str_in(key, "name description"))
        return explanation;
    if (term)
        PUSH(arena, explanation.lines, S(""));
    Strs lines = describe_asset(arena, items);
    FOR_EACH (line, lines)
        PUSH(arena, explanation.lines, line);
    return explanation;
}

static Str text_to_insert(Arena *arena, const Spot *spot, const Term *term)
{
    Cursor cursor = spot->cursor;
    bool is_key = term->kind == TERM_KEY || term->kind == TERM_EVENT;
    if (cursor.is_quoted || term->is_bare)
        return term->word;
    bool needs_quotes =
        spot->syntax == CURSOR_IN_JSON || (spot->syntax == CURSOR_IN_TOML && !is_key);
    Str text = needs_quotes ? fmt(arena, "\"{}\"", term->word) : term->word;
    if (!is_key || cursor.has_colon)
        return text;
    return fmt(arena, spot->syntax == CURSOR_IN_TOML ? "{} = " : "{}: ", text);
}

// A key that the frontmatter has already is of no use a second time.
static bool is_repeat(const Spot *spot, Str text, const Term *term)
{
    const Document *document = &spot->report.document;
    if (spot->syntax != CURSOR_IN_FRONTMATTER || spot->cursor.path.len ||
        str_eq(term->word, span_text(text, spot->cursor.word)))
        return false;
    FOR_EACH_FIELD (line, document->block, '\n')
        if (str_has(line, ":") && str_eq(str_cut(&line, ':'), term->word))
            return true;
    return false;
}

Completion complete_in_file(const Context *context, OpenFile file, size_t offset)
{
    Arena *arena = context->arena;
    Spot spot = look_at(context, file, offset);
    Completion completion = {.span = spot.cursor.word};
    FOR_EACH (entry, spot.terms.by_word.items) {
        const Term *term = entry.value;
        if (!is_repeat(&spot, file.text, term))
            PUSH(arena, completion.suggestions,
                 (Suggestion){.word = term->word,
                              .inserted = text_to_insert(arena, &spot, term),
                              .kind = term->kind,
                              .lines = describe_term(arena, &spot.terms, term)});
    }
    return completion;
}
