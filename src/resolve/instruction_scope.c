// When a rule is sent: at start, for some files, or on request. Its frontmatter is read as its
// agent reads it, and where the author must have meant something else, that is a fault.
#include "base/nearest.h"
#include "base/utf8.h"
#include "format/text.h"
#include "resolve/instructions.h"
#include "resolve/patterns_in_tree.h"
#include "resolve/repair.h"

#define ALWAYS_SENT "sends the rule at every start"
#define NEVER_SENT "does not send the rule by itself"

typedef struct {
    Resolver *r;
    const Scoping *scoping;
    Item *item;
    const Document *document;
    const Value *fields; // NULL if the YAML is broken
} RuleFile;

static const Value *read_fields(Arena *arena, const Scoping *scoping, const Document *document)
{
    if (document->fields || document->fence != FENCE_CLOSED || !scoping->reader)
        return document->fields;
    Str repaired = repair_block(arena, document->block, scoping->reader->repair);
    return yaml_parse(arena, repaired, FRONTMATTER_FIRST_LINE).root;
}

// `globs: *.ts` is not valid YAML, and is how most rule files are written.
static const Value *field(const RuleFile *rule, const char *key)
{
    Arena *arena = rule->r->arena;
    if (!key || rule->document->fence != FENCE_CLOSED)
        return NULL;
    if (rule->fields || rule->scoping->reader)
        return value_get(rule->fields, key);
    Str text = written_field(rule->document, key).text;
    if (!text.len)
        return NULL;
    const Value *value = yaml_parse(arena, text, 1).root;
    return value ? value : value_string(arena, text);
}

static size_t key_line(const RuleFile *rule, const char *key)
{
    return written_field(rule->document, key).line;
}

// A comma between braces is part of its pattern.
static void split_patterns(Arena *arena, Str text, Strs *patterns)
{
    size_t depth = 0;
    for (size_t start = 0, at = 0; at <= text.len; at++) {
        char c = str_at(text, at);
        if (c == '{')
            depth++;
        if (c == '}' && depth)
            depth--;
        if (at < text.len && (c != ',' || depth))
            continue;
        Str pattern = utf8_trim(span_text(text, (Span){start, at}));
        if (pattern.len)
            PUSH(arena, *patterns, pattern);
        start = at + 1;
    }
}

static Strs patterns_under(const RuleFile *rule, const char *key)
{
    Strs patterns = {0};
    Strs texts = value_texts(rule->r->arena, field(rule, key));
    FOR_EACH (text, texts)
        split_patterns(rule->r->arena, text, &patterns);
    return patterns;
}

static bool is_narrow(Strs patterns, const char *match_all)
{
    FOR_EACH (pattern, patterns)
        if (!str_is(pattern, "**") && !str_in(pattern, match_all))
            return true;
    return false;
}

static LoadTime time_by_mode(const RuleFile *rule)
{
    Str mode = value_text(field(rule, rule->scoping->mode_key));
    if (str_is(mode, rule->scoping->always_mode))
        return LOADS_AT_START;
    return str_is(mode, rule->scoping->paths_mode) ? LOADS_FOR_PATTERNS : LOADS_ON_REQUEST;
}

static LoadTime load_time(const RuleFile *rule, Strs patterns)
{
    const Scoping *scoping = rule->scoping;
    if (scoping->mode_key)
        return time_by_mode(rule);
    const Value *always = field(rule, scoping->always_key);
    if (value_is_true(always))
        return LOADS_AT_START;
    bool is_held_back =
        value_is_false(always) || (scoping->always_key && scoping->waits_unless_told);
    if (patterns.len)
        return is_held_back || is_narrow(patterns, scoping->match_all) ? LOADS_FOR_PATTERNS
                                                                       : LOADS_AT_START;
    return is_held_back || scoping->waits_unless_told ? LOADS_ON_REQUEST : LOADS_AT_START;
}

static Str file_word(const RuleFile *rule)
{
    return shell_path(rule->r->loadout, rule->item->path);
}

static const Fault *add_scope_fault(const RuleFile *rule, Fault fault)
{
    fault.kind = FAULT_RULE_SCOPE;
    fault.loses = LOSES_VALUE;
    return add_instruction_fault(rule->r, rule->item, fault);
}

static void reject_unclosed(const RuleFile *rule)
{
    Resolver *r = rule->r;
    Fault fault = {.kind = FAULT_INSTRUCTIONS_NOT_LOADED,
                   .line = 1,
                   .subject = S("unclosed"),
                   .cause = S("its frontmatter has no closing --- line"),
                   .effect = S("drops the rule"),
                   .fix = closing_fence_fix(
                       r->loadout, rule->item->asset,
                       fmt(r->arena, "Add a line of --- after the keys in {}", file_word(rule)))};
    item_demote(rule->item, fault_status(r, add_instruction_fault(r, rule->item, fault)));
}

static Str usual_effect(const RuleFile *rule)
{
    return rule->item->instruction.loads == LOADS_AT_START ? S(ALWAYS_SENT) : S(NEVER_SENT);
}

// The line, near the top, that starts with the key; 0 if there is none.
static size_t line_meant_as_key(const RuleFile *rule, const char *key)
{
    enum { MOST_LINES = 30 };
    Str rest = rule->document->text;
    if (rule->document->fence == FENCE_CLOSED)
        return key_line(rule, key);
    for (size_t number = 1; number <= MOST_LINES && rule->document->fence != FENCE_NONE; number++) {
        Str line = str_cut(&rest, '\n');
        if (str_eat(&line, key) && str_starts(line, ":"))
            return number;
    }
    return 0;
}

// "  - **/*.ts" is an alias to YAML. All such items are quoted at once.
static Fix quote_items_fix(const RuleFile *rule)
{
    Resolver *r = rule->r;
    const Asset *asset = rule->item->asset;
    Splices splices = {0};
    FOR_EACH_FIELD (line, rule->document->block, '\n') {
        Str value = utf8_trim(line);
        if (!str_eat(&value, "- ") || !is_one_of(str_at(value, 0), "*{") || str_any(value, "\"\\#"))
            continue;
        size_t start = (size_t)(value.ptr - rule->document->block.ptr);
        if (!may_edit(r, asset->bytes))
            break;
        Span span = document_file_span(rule->document, (Span){start, start + value.len});
        PUSH(r->arena, splices, (Splice){.span = span, .text = fmt(r->arena, "\"{}\"", value)});
    }
    if (!splices.len || rule->document->is_utf16)
        return frontmatter_fix(r->loadout, asset);
    Edit edit = edit_splices(r->arena, asset->path, asset->bytes, splices);
    Str sentence = fmt(r->arena, "Put the patterns in {} in quotes", file_word(rule));
    Fix fix = fix_described(r->context, sentence, edit);
    return document_parse(r->arena, edit_result(r->arena, &edit)).fields ? fix_certain(fix) : fix;
}

static bool report_unread_frontmatter(const RuleFile *rule)
{
    Resolver *r = rule->r;
    const Document *document = rule->document;
    const char *key = rule->scoping->paths_key;
    bool is_read = document->fence == FENCE_CLOSED && (rule->fields || !rule->scoping->reader);
    size_t line = is_read ? 0 : line_meant_as_key(rule, key);
    if (!line)
        return false;
    Fault fault = {.line = line, .subject = S("frontmatter"), .effect = usual_effect(rule)};
    if (document->fence == FENCE_CLOSED) {
        fault.cause = fmt(r->arena, "its frontmatter is not valid YAML, which loses '{}'", key);
        fault.line = document->error.line;
        fault.fix = quote_items_fix(rule);
    } else {
        const char *flaw = document->fence == FENCE_LATE ? "does not start on the first line"
                                                         : "has no closing --- line";
        fault.cause = fmt(r->arena, "its frontmatter {}, which loses '{}'", flaw, key);
        fault.fix = frontmatter_fix(r->loadout, rule->item->asset);
    }
    add_scope_fault(rule, fault);
    return true;
}

// Another agent may read the same file through a link, and need its own key.
static Fix rename_key_fix(const RuleFile *rule, Str key, size_t line)
{
    Resolver *r = rule->r;
    const char *right = rule->scoping->paths_key;
    if (!str_eq(rule->item->path, rule->item->asset->path))
        return fix_advice(
            fmt(r->arena, "Add '{}' with the same patterns to {}", right, file_word(rule)));
    return fix_certain(replace_text_fix(r, rule->item, line, fmt(r->arena, "{}:", key),
                                        fmt(r->arena, "{}:", right)));
}

static bool is_foreign_key(const RuleFile *rule, Str key)
{
    Str right = str(rule->scoping->paths_key);
    return str_in_nocase(key, rule->scoping->foreign_keys) ||
           slip_of(key, (Strs){.at = &right, .len = 1}).len;
}

static bool report_foreign_key(const RuleFile *rule)
{
    enum { MOST_KEYS = 100 };
    Resolver *r = rule->r;
    const char *right = rule->scoping->paths_key;
    bool is_sent = rule->item->instruction.loads == LOADS_AT_START;
    if (field(rule, right) || (is_sent && value_is_true(field(rule, "alwaysApply"))))
        return false;
    size_t tried = 0;
    FOR_EACH_FIELD (line, rule->document->block, '\n') {
        Str key = str_take(line, str_span(line, ALNUM "_-"));
        if (!key.len || !is_foreign_key(rule, key) || tried++ > MOST_KEYS)
            continue;
        const char *name = str_c(r->arena, key);
        Strs patterns = patterns_under(rule, name);
        if (!patterns.len || (is_sent && !is_narrow(patterns, "**/* * **/*.*")))
            continue;
        Str cause = fmt(r->arena, "its patterns are under '{}', and only '{}' is read", key, right);
        add_scope_fault(rule, (Fault){.line = key_line(rule, name),
                                      .subject = key,
                                      .cause = cause,
                                      .effect = usual_effect(rule),
                                      .fix = rename_key_fix(rule, key, key_line(rule, name))});
        return true;
    }
    return false;
}

static void report_mode(const RuleFile *rule, Strs patterns)
{
    Arena *arena = rule->r->arena;
    const Scoping *scoping = rule->scoping;
    const char *key = scoping->mode_key;
    Str mode = value_text(field(rule, key));
    Fault fault = {.line = key_line(rule, key), .subject = str(key), .effect = S(NEVER_SENT)};
    if (str_is(mode, scoping->always_mode) || str_in(mode, scoping->request_modes))
        return;
    if (!str_is(mode, scoping->paths_mode)) {
        fault.cause =
            fmt(arena, mode.len ? "its '{}' has an unknown value" : "it has no '{}'", key);
        fault.may_be_meant = !mode.len;
        fault.fix = fix_advice(fmt(arena, "Put '{}: {}' in the frontmatter of {}", key,
                                   scoping->always_mode, file_word(rule)));
    } else if (!patterns.len) {
        fault.cause =
            fmt(arena, "its '{}' is {} and it has no '{}'", key, mode, scoping->paths_key);
        fault.fix = fix_advice(fmt(arena, "Add '{}' to {}", scoping->paths_key, file_word(rule)));
    } else {
        return;
    }
    add_scope_fault(rule, fault);
}

static void report_no_patterns(const RuleFile *rule)
{
    Arena *arena = rule->r->arena;
    const char *key = rule->scoping->paths_key;
    if (rule->item->instruction.loads != LOADS_ON_REQUEST || !rule->scoping->request_key ||
        field(rule, rule->scoping->request_key))
        return;
    Str advice = fmt(arena, "Put '{}: \"**\"' in the frontmatter of {}, or narrower patterns", key,
                     file_word(rule));
    add_scope_fault(rule, (Fault){.subject = str(key),
                                  .cause = fmt(arena, "it has no '{}'", key),
                                  .effect = S(NEVER_SENT),
                                  .fix = fix_advice(advice),
                                  .may_be_meant = true});
}

static bool report_dot_slashes(const RuleFile *rule, Strs patterns)
{
    enum { MOST_REPORTED = 20 };
    Resolver *r = rule->r;
    size_t count = 0;
    FOR_EACH (pattern, patterns) {
        if (!str_starts(pattern, "./") || count++ >= MOST_REPORTED)
            continue;
        Str block = rule->document->block;
        size_t line = text_line_at(block, MIN(str_find(block, pattern), block.len)) + 1;
        // Without a slash inside it, a pattern would match at any depth.
        Str right = str_skip(pattern, 2);
        if (!str_has(str_take(right, right.len - 1), "/") || str_starts(right, "*"))
            right = str_skip(pattern, 1);
        add_scope_fault(
            rule,
            (Fault){.line = line,
                    .subject = pattern,
                    .cause = fmt(r->arena, "its pattern {Q} starts with ./", pattern),
                    .effect = S("matches no file with it"),
                    .fix = fix_certain(replace_text_fix(r, rule->item, line, pattern, right))});
    }
    return count > 0;
}

static void report_dead_patterns(const RuleFile *rule, Strs patterns)
{
    enum { MOST_NAMED = 3 };
    Resolver *r = rule->r;
    if (rule->scoping->dot_slash_fails && report_dot_slashes(rule, patterns))
        return;
    if (!r->disk->options->for_checks || r->loadout->is_authored ||
        rule->item->level != LEVEL_PROJECT ||
        !patterns_match_nothing(r, rule->item->path, patterns))
        return;
    Str cause = fmt(r->arena, "no file of the project matches {}",
                    strs_sentence(r->arena, patterns, MOST_NAMED));
    Str advice = fmt(r->arena, "Correct the patterns in {}, or remove it", file_word(rule));
    bool has_backslash = str_has(strs_join(r->arena, patterns, " "), "\\");
    if (has_backslash)
        advice = fmt(r->arena, "Write the patterns in {} with forward slashes, also on Windows",
                     file_word(rule));
    add_scope_fault(rule, (Fault){.line = key_line(rule, rule->scoping->paths_key),
                                  .subject = S("no match"),
                                  .cause = cause,
                                  .effect = S("has no occasion to send the rule"),
                                  .fix = fix_advice(advice),
                                  .may_be_meant = true});
}

static void report_faults_of(const RuleFile *rule, Strs patterns)
{
    if (rule->scoping->foreign_keys &&
        (report_unread_frontmatter(rule) || report_foreign_key(rule)))
        return;
    if (rule->scoping->mode_key)
        report_mode(rule, patterns);
    report_no_patterns(rule);
    if (rule->item->instruction.loads == LOADS_FOR_PATTERNS && patterns.len)
        report_dead_patterns(rule, patterns);
}

static void hold_back(Resolver *r, Item *item)
{
    enum { MOST_NAMED = 4 };
    Str reason = S("it is sent only when it is asked for");
    if (item->instruction.loads == LOADS_FOR_PATTERNS)
        reason = fmt(r->arena, "it is sent only for files that match {}",
                     strs_sentence(r->arena, item->instruction.patterns, MOST_NAMED));
    if (item->nested_in.len)
        reason = fmt(r->arena, "in {}, {}", shown(r->loadout, item->nested_in), reason);
    if (item->status.state == STATE_LOADED || item->status.state == STATE_HIDDEN)
        item->status = (Status){.state = STATE_HIDDEN, .reason = reason};
}

void scope_rule(Resolver *r, const Scoping *scoping, Item *item)
{
    const Document *document = &item->asset->document;
    RuleFile rule = {.r = r,
                     .scoping = scoping,
                     .item = item,
                     .document = document,
                     .fields = read_fields(r->arena, scoping, document)};
    if (scoping->drops_unclosed && document->fence == FENCE_UNCLOSED && item_is_active(item))
        reject_unclosed(&rule);
    Strs patterns = patterns_under(&rule, scoping->paths_key);
    item->instruction.loads = load_time(&rule, patterns);
    if (item->instruction.loads == LOADS_FOR_PATTERNS)
        item->instruction.patterns = patterns;
    if (item_is_active(item))
        report_faults_of(&rule, patterns);
    if (item->instruction.loads != LOADS_AT_START)
        hold_back(r, item);
}
