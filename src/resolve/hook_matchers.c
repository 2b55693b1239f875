// Whether a hook's matcher can ever match. The whole of it is tried on every name that the agent
// is known to have. Since servers and newer versions add names, matching none is not yet a fault:
// each alternative must also have a flaw that no name could mend.
#include "resolve/hook_entries.h"

#include "base/nearest.h"
#include "resolve/tool_names.h"
#include "secret/secret.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

// Past any of these a matcher is not judged.
enum { LONGEST_MATCHER = 512, MOST_ALTERNATIVES = 64, MOST_STEPS = 128 };

#define NAME_CHARACTERS ALNUM "_-"

typedef struct {
    Resolver *r;
    const HookRules *rules;
    const HookEvent *event;
    Strs names; // All that it may be compared with
    MatcherStyle style;
    bool is_list; // Of whole names
} Matching;

typedef enum { MATCHES_NONE, MATCHES_SOME, MATCHES_UNKNOWN, MATCHER_BROKEN } Outcome;

// Why one alternative matches nothing. Without `why`, it may match something.
typedef struct {
    Str why;
    Str meant;
    bool is_certain; // Of `meant`
    bool may_be_new; // It is only a name that loadout does not know
} Flaw;

// The agents' dialects differ from PCRE2's, but all refuse these.
static bool is_error_everywhere(int error)
{
    return error == PCRE2_ERROR_QUANTIFIER_INVALID || error == PCRE2_ERROR_MISSING_SQUARE_BRACKET ||
           error == PCRE2_ERROR_MISSING_CLOSING_PARENTHESIS ||
           error == PCRE2_ERROR_UNMATCHED_CLOSING_PARENTHESIS;
}

static Outcome try_pattern(Str pattern, uint32_t options, Strs names)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern.ptr, pattern.len, options, &error, &offset, NULL);
    if (!code)
        return is_error_everywhere(error) ? MATCHER_BROKEN : MATCHES_UNKNOWN;
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(limits, MOST_STEPS);
    int status = PCRE2_ERROR_NOMATCH;
    for (size_t i = 0; i < names.len && status == PCRE2_ERROR_NOMATCH; i++)
        status =
            pcre2_match(code, (PCRE2_SPTR)names.at[i].ptr, names.at[i].len, 0, 0, match, limits);
    pcre2_match_context_free(limits);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    if (status == PCRE2_ERROR_NOMATCH)
        return MATCHES_NONE;
    return status >= 0 ? MATCHES_SOME : MATCHES_UNKNOWN;
}

static Str trimmed(Str text)
{
    text = str_skip(text, str_span(text, " "));
    while (str_eat_end(&text, " "))
        continue;
    return text;
}

static Strs alternatives(const Matching *m, Str matcher)
{
    Strs parts = {0};
    const char *separators = m->is_list ? "|," : "|";
    size_t depth = 0;
    size_t start = 0;
    for (size_t i = 0; i <= matcher.len; i++) {
        char c = str_at(matcher, i);
        if (is_one_of(c, "(["))
            depth++;
        else if (is_one_of(c, ")]") && depth)
            depth--;
        bool splits = !depth && is_one_of(c, separators) && m->style != MATCHER_SINGLE_NAME;
        if (i < matcher.len && !splits)
            continue;
        PUSH(m->r->arena, parts, trimmed(str_skip(str_take(matcher, i), start)));
        start = i + 1;
    }
    return parts;
}

static Outcome try_matcher(const Matching *m, Str matcher, Strs names)
{
    if (!m->is_list && m->style != MATCHER_SINGLE_NAME) {
        uint32_t options = m->style == MATCHER_WHOLE ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0;
        return try_pattern(matcher, options | PCRE2_ALT_BSUX | PCRE2_ALLOW_EMPTY_CLASS, names);
    }
    Strs parts = alternatives(m, matcher);
    FOR_EACH (part, parts)
        if (strs_have(names, part))
            return MATCHES_SOME;
    return MATCHES_NONE;
}

static const char *agent_with_tool(const Matching *m, Str name)
{
    for (size_t i = 0; i < HARNESS_COUNT; i++) {
        const HookRules *rules = HARNESSES[i].hooks;
        if (rules && rules != m->rules && str_in(name, rules->tools))
            return HARNESSES[i].name;
    }
    return NULL;
}

static bool starts_a_name(const Matching *m, Str part)
{
    FOR_EACH (name, m->names)
        if (str_eq(str_take(name, part.len), part))
            return true;
    return false;
}

static Flaw name_flaw(const Matching *m, Str name)
{
    Arena *arena = m->r->arena;
    Str rest = name;
    if (m->is_list && m->rules->has_mcp_separator && str_eat(&rest, "mcp__")) {
        bool is_open = str_ends(name, "__");
        if (!is_open && str_has(rest, "__"))
            return (Flaw){0};
        return (Flaw){.why = S("is only the start of a server's tool names"),
                      .meant = fmt(arena, is_open ? "{}.*" : "{}__.*", name),
                      .is_certain = true};
    }
    Str slip = slip_of(name, m->names);
    if (str_eq_nocase(slip, name))
        return (Flaw){.why = S("is in the wrong case"), .meant = slip, .is_certain = true};
    if (str_in(name, m->rules->former_tools))
        return (Flaw){.why = S("names a tool of earlier versions"), .may_be_new = true};
    const char *owner = agent_with_tool(m, name);
    Str own = own_tool_name(m->r->harness, name);
    if (owner && strs_have(m->names, own))
        return (Flaw){
            .why = fmt(arena, "names a tool of {}", owner), .meant = own, .is_certain = true};
    if (owner)
        return (Flaw){.why = fmt(arena, "names a tool of {}", owner)};
    if (starts_a_name(m, name))
        return (Flaw){.why = S("is only the start of a tool's name"), .meant = slip};
    if (slip.len)
        return (Flaw){.why = S("is misspelt"), .meant = slip};
    if (!m->is_list || str_starts(name, "mcp_"))
        return (Flaw){0};
    return (Flaw){.why = S("names no known tool"), .may_be_new = true};
}

static Flaw apparent_flaw(const Matching *m, Str part)
{
    Arena *arena = m->r->arena;
    if (m->event->values) {
        Str slip = slip_of(part, m->names);
        return (Flaw){
            .why = fmt(arena, "is not exactly one of {}", strs_sentence(arena, m->names, SIZE_MAX)),
            .meant = slip,
            .is_certain = str_eq_nocase(slip, part)};
    }
    Str name = str_take(part, str_span(part, NAME_CHARACTERS));
    Str rest = str_skip(part, name.len);
    if (!rest.len)
        return name_flaw(m, name);
    if (str_has(part, "==") || str_has(part, "&&"))
        return (Flaw){.why = S("is an expression, where only a tool's name is compared")};
    bool has_argument = is_one_of(str_at(rest, 0), "(:") && !is_upper(str_at(rest, 1)) &&
                        !is_one_of(str_at(rest, 1), "?_");
    if (has_argument && strs_have(m->names, name))
        return (Flaw){
            .why = S("is written like a permission rule, where only a tool's name is compared"),
            .meant = name};
    if (m->is_list || !(str_all(part, NAME_CHARACTERS ", ")))
        return (Flaw){0};
    return (Flaw){.why = S("is a list, where a regular expression is expected")};
}

static Flaw find_flaw(const Matching *m, Str part)
{
    if (!part.len || strs_have(m->names, part))
        return (Flaw){0};
    Flaw flaw = apparent_flaw(m, part);
    Outcome outcome = flaw.why.len ? try_matcher(m, part, m->names) : MATCHES_UNKNOWN;
    return outcome == MATCHES_NONE ? flaw : (Flaw){0};
}

static Fix matcher_fix(const Matching *m, const HookSource *source, const HookEntry *entry,
                       Str flawed)
{
    Resolver *r = m->r;
    Str file = shell_path(r->loadout, source->file.path);
    Flaw flaw = find_flaw(m, flawed);
    if (!flaw.meant.len && m->event->values)
        return fix_advice(fmt(r->arena, "In {}, use one of those, or no matcher", file));
    if (!flaw.meant.len)
        return fix_advice(fmt(r->arena, "In {}, match the names that {} gives its tools", file,
                              r->harness->name));
    if (str_has(flawed, "(") && m->rules->has_conditions)
        return fix_advice(fmt(r->arena, "In {}, match {Q}, and give the rule as the hook's 'if'",
                              file, flaw.meant));
    Strs parts = alternatives(m, entry->hook.matcher);
    bool is_certain = true;
    FOR_EACH (part, parts) {
        flaw = find_flaw(m, part);
        if (flaw.meant.len)
            parts.at[part_index] = flaw.meant;
        is_certain &= !flaw.meant.len || flaw.is_certain;
    }
    Str mended = strs_join(r->arena, parts, "|");
    Str sentence = fmt(r->arena, "Set {Q} to {Q} in {}", key_path_text(r->arena, entry->matcher_at),
                       mask_secrets(r->arena, mended), file);
    Fix fix =
        set_value_fix(r, source->file, entry->matcher_at, value_string(r->arena, mended), sentence);
    return is_certain ? fix_certain(fix) : fix;
}

static Fault matcher_fault(const Matching *m, const HookEntry *entry, Str why)
{
    Arena *arena = m->r->arena;
    Str matcher = mask_secrets(arena, entry->hook.matcher);
    return (Fault){.kind = FAULT_HOOK_NEVER_FIRES,
                   .loses = LOSES_ENTRY,
                   .line = entry->matcher->line,
                   .subject = fmt(arena, "{} {}", entry->hook.event, matcher),
                   .cause = fmt(arena, "the {} matcher '{}' {}", entry->hook.event, matcher, why),
                   .effect = S("never runs the hook")};
}

// A matcher that works may name other agents' tools too, or one tool in two ways.
static void judge_rest(const Matching *m, const HookSource *source, const HookEntry *entry)
{
    Arena *arena = m->r->arena;
    Strs parts = alternatives(m, entry->hook.matcher);
    FOR_EACH (part, parts) {
        Flaw flaw = find_flaw(m, part);
        if (!flaw.meant.len || try_matcher(m, entry->hook.matcher,
                                           (Strs){.at = &flaw.meant, .len = 1}) != MATCHES_NONE)
            continue;
        Str why = fmt(arena, "holds '{}', which {}", mask_secrets(arena, part), flaw.why);
        Fault fault = matcher_fault(m, entry, why);
        fault.loses = LOSES_VALUE;
        fault.effect = S("never runs the hook for that");
        fault.fix = matcher_fix(m, source, entry, part);
        add_hook_fault(m->r, source, fault);
        return;
    }
}

// The alternative to blame if all have flaws; empty if one may match.
static Str worst_alternative(const Matching *m, Strs parts, bool *may_be_new)
{
    Str blamed = {0};
    *may_be_new = true;
    FOR_EACH (part, parts) {
        Flaw flaw = find_flaw(m, part);
        if (!flaw.why.len)
            return S("");
        if (!blamed.len || (*may_be_new && !flaw.may_be_new))
            blamed = part;
        *may_be_new &= flaw.may_be_new;
    }
    return blamed;
}

static Matching matching_for(Resolver *r, const HookEntry *entry)
{
    const HookRules *rules = r->harness->hooks;
    Matching m = {.r = r, .rules = rules, .event = entry->event, .style = rules->value_matcher};
    Str names = str(entry->event->values);
    if (entry->event->matches_tools) {
        m.style = rules->tool_matcher;
        names = rules->tool_aliases ? fmt(r->arena, "{} {}", rules->tool_aliases, rules->tools)
                                    : str(rules->tools);
    }
    m.names = strs_split(r->arena, names, ' ');
    const char *plain = rules->splits_on_commas ? NAME_CHARACTERS "|, " : NAME_CHARACTERS "|";
    m.is_list = m.style == MATCHER_NAMES && str_all(entry->hook.matcher, plain);
    return m;
}

const Fault *judge_hook_matcher(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    Str matcher = trimmed(entry->hook.matcher);
    if (!matcher.len || matcher.len > LONGEST_MATCHER || str_is(matcher, "*") ||
        !(entry->event->matches_tools || entry->event->values))
        return NULL;
    Matching m = matching_for(r, entry);
    Outcome outcome = try_matcher(&m, matcher, m.names);
    if (outcome == MATCHER_BROKEN) {
        Fault fault = matcher_fault(&m, entry, S("is not a valid regular expression"));
        fault.fix = fix_advice(fmt(r->arena, "Correct the matcher in {}, or take it out",
                                   shell_path(r->loadout, source->file.path)));
        return add_hook_fault(r, source, fault);
    }
    Strs parts = alternatives(&m, matcher);
    if (outcome == MATCHES_UNKNOWN || parts.len > MOST_ALTERNATIVES)
        return NULL;
    bool may_be_new = false;
    Str blamed = outcome == MATCHES_NONE ? worst_alternative(&m, parts, &may_be_new) : S("");
    if (!blamed.len) {
        judge_rest(&m, source, entry);
        return NULL;
    }
    Str why = find_flaw(&m, blamed).why;
    if (parts.len > 1)
        why = fmt(r->arena, "matches nothing ('{}' {})", mask_secrets(r->arena, blamed), why);
    Fault fault = matcher_fault(&m, entry, why);
    fault.fix = matcher_fix(&m, source, entry, blamed);
    fault.may_be_meant = fault.names_version = may_be_new;
    const Fault *added = add_hook_fault(r, source, fault);
    return may_be_new ? NULL : added;
}

bool matcher_tells_apart(Resolver *r, const HookEntry *entry, Str matched, Str missed)
{
    Str matcher = trimmed(entry->hook.matcher);
    if (!matcher.len || matcher.len > LONGEST_MATCHER || !entry->event->matches_tools)
        return false;
    Matching m = matching_for(r, entry);
    return try_matcher(&m, matcher, (Strs){.at = &matched, .len = 1}) == MATCHES_SOME &&
           try_matcher(&m, matcher, (Strs){.at = &missed, .len = 1}) == MATCHES_NONE;
}

static void *new_status(Resolver *r, const void *event)
{
    (void)event;
    return NEW(r->arena, Status);
}

void judge_matcher_type(Resolver *r, const HookSource *source, const HookEntry *entry, Item *item)
{
    const HookEvent *event = entry->event;
    if (!r->harness->hooks->trips_on_matchers || !(event->matches_tools || event->values))
        return;
    Status *stopped = cached_index(r, event, new_status);
    bool is_sound = value_is_absent(entry->matcher) || value_is(entry->matcher, VALUE_STRING);
    if (!is_sound && stopped->state == STATE_LOADED) {
        Str key = key_path_text(r->arena, entry->matcher_at);
        Fault fault = {.kind = FAULT_HOOK_INVALID,
                       .loses = LOSES_ENTRY,
                       .line = entry->matcher->line,
                       .subject = key,
                       .cause = fmt(r->arena, "'{}' must be a string", key),
                       .effect = fmt(r->arena, "runs no {} hook of any file", item->name),
                       .fix = fix_advice(fmt(r->arena, "Make {Q} a string in {}", key,
                                             shell_path(r->loadout, source->file.path)))};
        *stopped = fault_status(r, add_hook_fault(r, source, fault));
        stopped->line = 0;
        FOR_EACH (other, r->agent->hooks)
            if (str_eq(other->name, item->name))
                item_demote(other, *stopped);
    }
    item_demote(item, *stopped);
}
