// Codex's rules/*.rules. They are Starlark, which is not run here: only the decisions that are
// written out as strings are judged.
#include "format/limits.h"
#include "format/text.h"
#include "resolve/grants.h"
#include "resolve/settings.h"

#define DECISIONS "allow prompt forbidden"
#define PLAIN_TOKENS "( [ ] , pattern decision justification match not_match"

enum { MOST_BAD_DECISIONS = 20 };

static size_t string_length(Str text)
{
    Str quote = str_take(text, str_starts(text, "\"\"\"") || str_starts(text, "'''") ? 3 : 1);
    size_t at = quote.len;
    while (at < text.len && !str_eq(str_take(str_skip(text, at), quote.len), quote))
        at += text.ptr[at] == '\\' ? 2 : 1;
    return at + quote.len;
}

// A word, a string with its quotes, or any one other character. Empty at the end.
static Str next_token(Str *rest)
{
    *rest = str_skip(*rest, str_span(*rest, " \t\r\n"));
    while (str_starts(*rest, "#")) {
        str_cut(rest, '\n');
        *rest = str_skip(*rest, str_span(*rest, " \t\r\n"));
    }
    size_t length = MAX(str_span(*rest, ALNUM "_"), 1);
    if (is_one_of(str_at(*rest, 0), "\"'"))
        length = string_length(*rest);
    Str token = str_take(*rest, length);
    *rest = str_skip(*rest, length);
    return token;
}

static const char *meant_decision(Str word)
{
    if (str_in_nocase(word, "forbidden forbid deny block reject"))
        return "forbidden";
    return str_in_nocase(word, "prompt ask") ? "prompt" : NULL;
}

// `word` lies in the file's text.
static void report_decision(Resolver *r, const Item *item, Str word, Consequence loses)
{
    Str text = item->config->text;
    size_t start = (size_t)(word.ptr - text.ptr);
    Str path = shell_path(r->loadout, item->path);
    const char *meant = meant_decision(word);
    Fix fix = fix_advice(fmt(r->arena, "Make the decision one of [" DECISIONS "] in {}", path));
    if (meant && may_edit(r, text)) {
        Edit edit =
            edit_splice(r->arena, item->path, text, (Span){start, start + word.len}, str(meant));
        fix = fix_certain(fix_described(
            r->context, fmt(r->arena, "Change the decision to {Q} in {}", meant, path), edit));
        fix.command = S("");
    }
    add_fault(r, (Fault){.kind = FAULT_SETTINGS_INVALID,
                         .loses = loses,
                         .path = item->path,
                         .line = text_line_at(text, start),
                         .subject = word,
                         .cause = S("a rule's 'decision' must be one of [" DECISIONS "]"),
                         .fix = fix,
                         .item = item,
                         .names_version = true});
}

static void judge_decisions(Resolver *r, const Item *item, Consequence loses)
{
    Str rest = item->config->text;
    Str call = {0};
    size_t count = 0;
    for (Str token; count < MOST_BAD_DECISIONS && (token = next_token(&rest)).len;) {
        if (str_ends(token, "_rule"))
            call = token;
        if (!str_is(call, "prefix_rule") || !str_is(token, "decision") ||
            !str_is(next_token(&rest), "="))
            continue;
        Str quoted = next_token(&rest);
        if (quoted.len < 2 || !is_one_of(quoted.ptr[0], "\"'"))
            continue;
        Str word = {quoted.ptr + 1, quoted.len - 2};
        if (str_in(word, DECISIONS) || !is_one_of(str_at(next_token(&rest), 0), ",)"))
            continue;
        report_decision(r, item, word, loses);
        count++;
    }
}

void add_command_rules(Resolver *r, const SettingsFile *file, const Location *location)
{
    FileContent content = file_read(r->arena, r->overlay, location->path, MAX_CONFIG_BYTES);
    Config *config = NEW(r->arena, Config);
    *config = (Config){
        .path = location->path, .exists = true, .error = content.error, .text = content.bytes};
    Item *item = add_item(r, ITEM_SETTINGS, location, NULL);
    item->name = path_name(item->path);
    item->config = config;
    if (failed(content.error))
        add_problem(
            r, (Problem){.kind = PROBLEM_UNREADABLE, .path = item->path, .error = content.error});
    size_t first = r->agent->faults.len;
    judge_decisions(r, item, file->rules->bad_value);
    weigh_faults(r, first, item, file);
}

// Up to the bracket that closes its first one.
static CommandRule read_statement(Arena *arena, Str first, Str *rest)
{
    CommandRule rule = {.decision = S("allow")};
    Strs tokens = {0};
    Strs words = {0};
    Str argument = {0};
    size_t depth = 0;
    bool is_plain = str_is(first, "prefix_rule");
    for (Str token = first; token.len; token = next_token(rest)) {
        PUSH(arena, tokens, token);
        depth += str_in(token, "( [");
        if (str_in(token, ") ]") && depth && !--depth)
            break;
        Str inside = str_take(str_skip(token, 1), token.len - 2);
        bool is_string = token.len > 1 && is_one_of(token.ptr[0], "\"'");
        if (str_is(token, "="))
            argument = tokens.at[tokens.len - MIN(tokens.len, 2)];
        else if (is_string && str_is(argument, "pattern"))
            PUSH(arena, words, inside);
        else if (is_string && str_is(argument, "decision"))
            rule.decision = inside;
        else if (!is_string && tokens.len > 1 && (depth > 2 || !str_in(token, PLAIN_TOKENS)))
            is_plain &= str_in(argument, "match not_match");
    }
    rule.text = strs_join(arena, tokens, " ");
    if (is_plain)
        rule.prefix = strs_join(arena, words, " ");
    return rule;
}

CommandRules read_command_rules(Arena *arena, Str text)
{
    CommandRules rules = {0};
    Str counted = text;
    size_t line = 1;
    for (Str token; (token = next_token(&text)).len;) {
        size_t skipped = (size_t)(token.ptr - counted.ptr);
        line += str_count(str_take(counted, skipped), '\n');
        counted = str_skip(counted, skipped);
        CommandRule rule = read_statement(arena, token, &text);
        rule.line = line;
        PUSH(arena, rules, rule);
    }
    return rules;
}
