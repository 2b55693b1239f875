// Reads loadout.toml. A value of the wrong type is an error. An unknown key is only a warning, with
// the nearest known one, so that a file from a newer release still opens.
#include "project/ledger.h"

#include "base/file.h"
#include "base/nearest.h"
#include "format/config.h"
#include "format/limits.h"
#include "format/yaml_scalar.h"
#include "model/harness.h"
#include "project/fields.h"

#include <stdlib.h>

const char LEDGER_TEMPLATE[] =
    "# Settings and recorded decisions for loadout. Commit this file, and review it like code:\n"
    "# whoever can change it can silence a finding.\n"
    "\n"
    "# [project]\n"
    "# harnesses = [\"claude-code\", \"codex\"]  # the agents to check; by default, those "
    "detected\n"
    "\n"
    "[budget]\n"
    "catalog_tokens_max = 6000  # names and descriptions that one agent is offered at each start\n"
    "body_tokens_warn = 20000   # the body of one skill\n"
    "\n"
    "[thresholds]\n"
    "near_duplicate = 0.85            # how alike two skills' texts must be, from 0 to 1\n"
    "description_overlap = 0.6        # how alike two descriptions must be, from 0 to 1\n"
    "generic_min_distinct_tokens = 2  # a description with fewer telling words is too vague\n";

// `keys` is NULL where the user chooses them, or where the manifest's reader checks them.
static const struct {
    const char *name, *keys;
} TABLES[] = {
    {"project", "harnesses"},
    {"budget", "catalog_tokens_max body_tokens_warn"},
    {"thresholds", "near_duplicate description_overlap generic_min_distinct_tokens routing_margin"},
    {"usage", "unused_days"},
    {"deep", "model"},
    {"scan", "ignore"},
    {"queries", "query expect with"},
    {"ack", "check skills fingerprint note date expires has_instructions"},
    {"harness"},
    {"checks"},
    {"install"},
    {"skills"},
};

typedef struct {
    Arena *arena;
    Ledger *ledger;
    Error *error; // Of the part that is being read
} Parser;

static void fail(const Parser *p, size_t line, Str cause)
{
    if (!failed(*p->error))
        *p->error = (Error){.cause = cause, .line = line};
}

static void warn(const Parser *p, size_t line, Str text)
{
    PUSH(p->arena, p->ledger->warnings, (Error){.cause = text, .line = line});
}

static void warn_of_unknown_keys(const Parser *p, const Value *table, Str name, const char *keys)
{
    FOR_EACH (member, value_members(table))
        if (!str_in(member.key, keys))
            warn(p, member.line,
                 fmt(p->arena, "unknown key '{}' in [{}]{}", member.key, name,
                     did_you_mean(p->arena, member.key, strs_split(p->arena, str(keys), ' '))));
}

static Str hint_for_top_level_key(Arena *arena, Str key)
{
    Strs names = {0};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        PUSH(arena, names, str(TABLES[i].name));
    if (str_is(key, "query"))
        return S("; did you mean 'queries'?");
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        if (TABLES[i].keys && str_in(key, TABLES[i].keys) && !str_is(key, "check"))
            return fmt(arena, "; it belongs in [{}]", TABLES[i].name);
    return did_you_mean(arena, key, names);
}

static void check_keys_of(const Parser *p, Member member)
{
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        if (!str_is(member.key, TABLES[i].name))
            continue;
        if (!TABLES[i].keys)
            return;
        warn_of_unknown_keys(p, member.value, member.key, TABLES[i].keys);
        FOR_EACH (entry, value_items(member.value))
            warn_of_unknown_keys(p, entry, fmt(p->arena, "[{}]", member.key), TABLES[i].keys);
        return;
    }
    warn(p, member.line,
         fmt(p->arena, "unknown key '{}'{}", member.key,
             hint_for_top_level_key(p->arena, member.key)));
}

// The value under `key` if it has the right kind; any other kind is an error.
static const Value *typed(const Parser *p, const Value *table, const char *key, ValueKind kind)
{
    const Value *value;
    Error error = read_field(p->arena, table, key, kind, &value);
    TRY(*p->error, error);
    return value;
}

static Str read_string(const Parser *p, const Value *table, const char *key)
{
    return value_text(typed(p, table, key, VALUE_STRING));
}

static Strs read_strings(const Parser *p, const Value *table, const char *key)
{
    const Value *list = typed(p, table, key, VALUE_LIST);
    Strs strings = value_texts(p->arena, list);
    if (list && strings.len != list->items.len)
        fail(p, list->line, fmt(p->arena, "'{}' must be a list of strings", key));
    return strings;
}

static void read_count(const Parser *p, const Value *table, const char *key, size_t *count)
{
    const Value *value = typed(p, table, key, VALUE_INTEGER);
    if (value && str_starts(value->text, "-"))
        fail(p, value->line, fmt(p->arena, "'{}' must not be negative", key));
    else if (value)
        *count = str_to_count(value->text);
}

static void read_fraction(const Parser *p, const Value *table, const char *key, double *fraction)
{
    const Value *value = value_key(table, str(key));
    if (!value_is(value, VALUE_INTEGER))
        value = typed(p, table, key, VALUE_FLOAT);
    if (!value)
        return;
    double number = strtod(str_c(p->arena, value->text), NULL);
    if (number >= 0 && number <= 1)
        *fraction = number;
    else
        warn(p, value->line,
             fmt(p->arena, "'{}' must be between 0 and 1; the default is used", key));
}

static bool severity_named(Str name, Severity *severity)
{
    for (*severity = SEVERITY_OFF; *severity <= SEVERITY_ERROR; ++*severity)
        if (str_is(name, severity_name(*severity)))
            return true;
    return false;
}

static void read_severities(const Parser *p, const Value *table)
{
    FOR_EACH (member, value_members(table)) {
        SeverityOverride entry = {.file = p->ledger->file, .line = member.line};
        if (severity_named(value_text(member.value), &entry.severity))
            *OBTAIN(p->arena, &p->ledger->settings.severities, member.key, SeverityOverride) =
                entry;
        else
            fail(p, member.line,
                 fmt(p->arena, "'{}' must be \"error\", \"warning\", \"note\" or \"off\"",
                     member.key));
    }
}

static Str unknown_harness(Arena *arena, Str id, const char *table)
{
    return fmt(arena, "unknown harness '{}' in [{}]{}", id, table,
               did_you_mean(arena, id, harness_ids(arena)));
}

// An unknown id is an error, since it would leave that agent unchecked.
static void read_project_harnesses(const Parser *p, const Value *table)
{
    Strs words = read_strings(p, table, "harnesses");
    Strs ids = {0};
    FOR_EACH (word, words) {
        const Harness *harness = harness_find(word);
        if (harness)
            PUSH(p->arena, ids, str(harness->id));
        else
            fail(p, value_get(table, "harnesses")->line,
                 unknown_harness(p->arena, word, "project"));
    }
    p->ledger->settings.harnesses = strs_unique(p->arena, ids);
}

static void read_context_windows(const Parser *p, const Value *table)
{
    FOR_EACH (member, value_members(table)) {
        const Harness *harness = harness_find(member.key);
        const Value *entry = typed(p, table, str_c(p->arena, member.key), VALUE_MAP);
        size_t window = 0;
        warn_of_unknown_keys(p, entry, member.key, "context_window");
        read_count(p, entry, "context_window", &window);
        if (harness)
            *OBTAIN(p->arena, &p->ledger->settings.context_windows, str(harness->id), size_t) =
                window;
        else
            warn(p, member.line, unknown_harness(p->arena, member.key, "harness"));
    }
}

static void read_queries(const Parser *p, const Value *list)
{
    FOR_EACH (table, value_items(list)) {
        RoutingQuery query = {.text = read_string(p, table, "query"),
                              .expected = read_string(p, table, "expect"),
                              .with = read_string(p, table, "with"),
                              .file = p->ledger->file,
                              .line = table->line};
        if (query.text.len)
            PUSH(p->arena, p->ledger->settings.queries, query);
        else
            fail(p, table->line, S("a [[queries]] entry needs 'query'"));
    }
}

static void read_settings(const Parser *p, const Value *root)
{
    ProjectSettings *settings = &p->ledger->settings;
    const Value *budget = typed(p, root, "budget", VALUE_MAP);
    read_count(p, budget, "catalog_tokens_max", &settings->catalog_tokens_max);
    read_count(p, budget, "body_tokens_warn", &settings->body_tokens_warn);
    const Value *thresholds = typed(p, root, "thresholds", VALUE_MAP);
    read_fraction(p, thresholds, "routing_margin", &settings->routing_margin);
    read_fraction(p, thresholds, "near_duplicate", &settings->near_duplicate);
    read_fraction(p, thresholds, "description_overlap", &settings->description_overlap);
    read_count(p, thresholds, "generic_min_distinct_tokens",
               &settings->generic_min_distinct_tokens);
    read_count(p, typed(p, root, "usage", VALUE_MAP), "unused_days", &settings->unused_days);
    read_project_harnesses(p, typed(p, root, "project", VALUE_MAP));
    read_context_windows(p, typed(p, root, "harness", VALUE_MAP));
    read_queries(p, typed(p, root, "queries", VALUE_LIST));
    read_severities(p, typed(p, root, "checks", VALUE_MAP));
    settings->model = read_string(p, typed(p, root, "deep", VALUE_MAP), "model");
    settings->ignore = read_strings(p, typed(p, root, "scan", VALUE_MAP), "ignore");
}

bool is_date(Str text)
{
    YamlDate date;
    return yaml_scalar_date(text, &date) && !date.has_time;
}

static Str read_date(const Parser *p, const Value *table, const char *key)
{
    const Value *value = value_key(table, str(key));
    if (!value)
        return S("");
    Str day = str_take(value->text, strlen("YYYY-MM-DD"));
    if (!is_date(day))
        fail(p, value->line, fmt(p->arena, "'{}' must be a date such as 2026-07-19", key));
    return day;
}

static void read_ack(const Parser *p, const Value *table)
{
    FOR_EACH_FIELD (key, S("check skills fingerprint"), ' ')
        if (!value_key(table, key))
            fail(p, table->line, fmt(p->arena, "an [[ack]] needs '{}'", key));
    Ack ack = {
        .check = read_string(p, table, "check"),
        .fingerprint = read_string(p, table, "fingerprint"),
        .note = read_string(p, table, "note"),
        .names = read_strings(p, table, "skills"),
        .date = read_date(p, table, "date"),
        .expires = read_date(p, table, "expires"),
        .covers_instructions = value_is_false(value_get(table, "has_instructions")),
        .file = p->ledger->file,
    };
    PUSH(p->arena, p->ledger->acks, ack);
}

static Ledger unusable(Ledger ledger, Error error)
{
    ledger.settings_error = ledger.acks_error = ledger.manifest_error = error;
    return ledger;
}

static Ledger ledger_parse(Arena *arena, Str file, Str bytes)
{
    Config config = {0};
    if (bytes.len)
        config = config_parse(arena, bytes, SYNTAX_TOML);
    Ledger ledger = {
        .file = file, .bytes = bytes, .root = config.root, .settings = DEFAULT_SETTINGS};
    ledger.manifest_error = manifest_read(arena, config.root, &ledger.manifest);
    if (failed(config.error))
        return unusable(ledger, config.error);

    Parser parser = {.arena = arena, .ledger = &ledger, .error = &ledger.settings_error};
    FOR_EACH (member, value_members(config.root))
        check_keys_of(&parser, member);
    read_settings(&parser, config.root);
    parser.error = &ledger.acks_error;
    Values acks = value_items(typed(&parser, config.root, "ack", VALUE_LIST));
    FOR_EACH (ack, acks)
        read_ack(&parser, ack);
    return ledger;
}

Ledger ledger_read(Arena *arena, const Overlay *overlay, Str file)
{
    FileContent content = file_read(arena, overlay, file, MAX_CONFIG_BYTES);
    Ledger ledger = ledger_parse(arena, file, content.bytes);
    ledger.exists = !content.missing;
    if (ledger.exists && failed(content.error))
        return unusable(ledger, content.error);
    return ledger;
}
