#include "state/ledger.h"

#include "base/file.h"
#include "base/nearest.h"
#include "base/path.h"
#include "format/config.h"
#include "format/limits.h"
#include "format/yaml_scalar.h"
#include "resolve/resolve.h"

#include <stdlib.h>

const char LEDGER_TEMPLATE[] =
    "# Settings and recorded decisions for loadout. Commit this file, and review it like code:\n"
    "# whoever can change it can silence a finding.\n"
    "\n"
    "[budget]\n"
    "catalog_tokens_max = 6000  # names and descriptions that one agent is offered at each start\n"
    "body_tokens_warn = 20000   # the body of one skill\n"
    "\n"
    "[thresholds]\n"
    "near_duplicate = 0.85            # how alike two skills' texts must be, from 0 to 1\n"
    "description_overlap = 0.6        # how alike two descriptions must be, from 0 to 1\n"
    "generic_min_distinct_tokens = 2  # a description with fewer telling words is too vague\n";

typedef struct {
    Arena *arena;
    Ledger *ledger;
    Str file;
} Parser;

static Str at_line(const Parser *p, size_t line, Str text)
{
    return fmt(p->arena, "{}: {}", p->file, error_text(p->arena, (Error){text, line, 0}));
}

static void fail(const Parser *p, size_t line, Str cause)
{
    if (!p->ledger->error.len)
        p->ledger->error = at_line(p, line, cause);
}

static void warn(const Parser *p, size_t line, Str text)
{
    PUSH(p->arena, p->ledger->warnings, at_line(p, line, text));
}

// The value under `key` if it has the right kind; any other kind is an error.
static const Value *typed(const Parser *p, const Value *table, const char *key, ValueKind kind)
{
    const Value *value = value_key(table, str(key));
    if (!value || value->kind == kind)
        return value;
    const char *wanted = kind == VALUE_INTEGER ? "a whole number"
                         : kind == VALUE_MAP   ? "a table"
                                               : value_describe(&(Value){.kind = kind});
    fail(p, value->line, fmt(p->arena, "'{}' must be {}", key, wanted));
    return NULL;
}

static Strs string_list(const Parser *p, const Value *table, const char *key)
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

static void read_similarity(const Parser *p, const Value *table, const char *key,
                            double *similarity)
{
    const Value *value = value_key(table, str(key));
    value = value_is(value, VALUE_INTEGER) ? value : typed(p, table, key, VALUE_FLOAT);
    double number = value ? strtod(str_c(p->arena, value->text), NULL) : *similarity;
    if (number >= 0 && number <= 1)
        *similarity = number;
    else if (value)
        warn(p, value->line,
             fmt(p->arena, "'{}' must be between 0 and 1; the default is used", key));
}

static const Value *closed_table(const Parser *p, const Value *root, const char *name,
                                 const char *keys)
{
    const Value *table = typed(p, root, name, VALUE_MAP);
    FOR_EACH (member, value_members(table))
        if (!str_in(member.key, keys))
            warn(p, member.line,
                 fmt(p->arena, "unknown key '{}' in [{}]{}", member.key, name,
                     did_you_mean(p->arena, member.key, strs_split(p->arena, str(keys), ' '))));
    return table;
}

static void read_severities(const Parser *p, const Value *table)
{
    FOR_EACH (member, value_members(table)) {
        Severity severity = SEVERITY_OFF;
        while (severity <= SEVERITY_ERROR &&
               !str_is(value_text(member.value), severity_name(severity)))
            severity++;
        if (severity > SEVERITY_ERROR)
            fail(p, member.line,
                 fmt(p->arena, "'{}' must be \"error\", \"warning\", \"note\" or \"off\"",
                     member.key));
        else if (!check_find(p->arena, member.key))
            warn(p, member.line,
                 fmt(p->arena, "unknown check '{}' in [checks]{}", member.key,
                     did_you_mean(p->arena, member.key, check_ids(p->arena))));
        else
            *OBTAIN(p->arena, &p->ledger->severities, member.key, Severity) = severity;
    }
}

static void read_harnesses(const Parser *p, const Value *table)
{
    Value *by_id = value_map(p->arena);
    FOR_EACH (member, value_members(table)) {
        const Harness *harness = harness_find(member.key);
        size_t window = 0;
        read_count(p, closed_table(p, table, str_c(p->arena, member.key), "context_window"),
                   "context_window", &window);
        if (harness)
            value_put(p->arena, value_put_map(p->arena, by_id, harness->id), "context_window",
                      value_count(p->arena, window));
        else
            warn(p, member.line,
                 fmt(p->arena, "unknown harness '{}' in [harness]{}", member.key,
                     did_you_mean(p->arena, member.key, harness_ids(p->arena))));
    }
    p->ledger->harnesses = by_id;
}

static void read_queries(const Parser *p, const Value *list)
{
    FOR_EACH (table, value_items(list)) {
        RoutingQuery query = {value_text(typed(p, table, "query", VALUE_STRING)),
                              value_text(typed(p, table, "expect", VALUE_STRING)), p->file,
                              table->line};
        if (query.text.len)
            PUSH(p->arena, p->ledger->settings.queries, query);
        else
            fail(p, table->line, S("a [[queries]] entry needs 'query'"));
    }
}

static void read_settings(const Parser *p, const Value *root)
{
    CheckSettings *settings = &p->ledger->settings;
    const Value *budget = closed_table(p, root, "budget", "catalog_tokens_max body_tokens_warn");
    read_count(p, budget, "catalog_tokens_max", &settings->catalog_tokens_max);
    read_count(p, budget, "body_tokens_warn", &settings->body_tokens_warn);
    const Value *thresholds = closed_table(
        p, root, "thresholds",
        "near_duplicate description_overlap generic_min_distinct_tokens routing_margin");
    read_similarity(p, thresholds, "routing_margin", &settings->routing_margin);
    read_similarity(p, thresholds, "near_duplicate", &settings->near_duplicate);
    read_similarity(p, thresholds, "description_overlap", &settings->description_overlap);
    read_count(p, thresholds, "generic_min_distinct_tokens",
               &settings->generic_min_distinct_tokens);
    read_count(p, closed_table(p, root, "usage", "unused_days"), "unused_days",
               &p->ledger->unused_days);
    read_harnesses(p, typed(p, root, "harness", VALUE_MAP));
    read_queries(p, typed(p, root, "queries", VALUE_LIST));
    read_severities(p, typed(p, root, "checks", VALUE_MAP));
    p->ledger->model =
        value_text(typed(p, typed(p, root, "deep", VALUE_MAP), "model", VALUE_STRING));
    p->ledger->ignore = string_list(p, typed(p, root, "scan", VALUE_MAP), "ignore");
}

bool is_date(Str text)
{
    YamlDate date;
    return yaml_scalar_date(text, &date) && !date.has_time;
}

static Str read_date(const Parser *p, const Value *table, const char *key)
{
    const Value *value = value_key(table, str(key));
    Str day = value ? str_take(value->text, 10) : S("");
    if (value && !is_date(day))
        fail(p, value->line, fmt(p->arena, "'{}' must be a date such as 2026-07-19", key));
    return day;
}

static void read_ack(const Parser *p, const Value *table)
{
    FOR_EACH_FIELD (key, S("check skills fingerprint"), ' ')
        if (!value_key(table, key))
            fail(p, table->line, fmt(p->arena, "an [[ack]] needs '{}'", key));
    Ack ack = {
        .check = value_text(typed(p, table, "check", VALUE_STRING)),
        .fingerprint = value_text(typed(p, table, "fingerprint", VALUE_STRING)),
        .note = value_text(typed(p, table, "note", VALUE_STRING)),
        .names = string_list(p, table, "skills"),
        .date = read_date(p, table, "date"),
        .expires = read_date(p, table, "expires"),
        .covers_instructions = value_is_false(value_get(table, "has_instructions")),
        .file = p->file,
        .line = table->line,
    };
    FOR_EACH (member, table->members)
        ack.last_key_line = MAX(ack.last_key_line, member.line);
    PUSH(p->arena, p->ledger->acks, ack);
}

void ledger_parse(Arena *arena, Ledger *ledger, Str file, Str text, bool with_settings)
{
    Parser parser = {arena, ledger, file};
    Config config = config_parse(arena, text, SYNTAX_TOML);
    if (failed(config.error))
        fail(&parser, 0, error_text(arena, config.error));
    if (with_settings)
        read_settings(&parser, config.root);
    Values acks = value_items(typed(&parser, config.root, "ack", VALUE_LIST));
    FOR_EACH (ack, acks)
        read_ack(&parser, ack);
}

// drskill's only if it is alone.
static Str in_use(const Overlay *overlay, Str ours, Str theirs)
{
    return file_exists(overlay, theirs) && !file_exists(overlay, ours) ? theirs : ours;
}

// Reads our file and drskill's, and returns the one to write to.
static Str load_pair(Arena *arena, Ledger *ledger, Str folder, const char *prefix,
                     bool with_settings)
{
    Str ours = path_join(arena, folder, fmt(arena, "{}loadout.toml", prefix));
    Str theirs = path_join(arena, folder, fmt(arena, "{}drskill.toml", prefix));
    Str chosen = in_use(ledger->overlay, ours, theirs);
    Str files[] = {ours, theirs};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        FileContent content = file_read(arena, ledger->overlay, files[i], MAX_CONFIG_BYTES);
        if (!failed(content.error))
            ledger_parse(arena, ledger, files[i], content.bytes,
                         with_settings && str_eq(files[i], chosen));
        else if (!content.missing)
            fail(&(Parser){arena, ledger, files[i]}, 0, content.error.cause);
    }
    return chosen;
}

void ledger_add_acks(Arena *arena, Ledger *ledger, Str folder)
{
    load_pair(arena, ledger, folder, "", false);
}

bool has_ledger(const Context *context, Str folder)
{
    return file_exists(context->overlay, path_join(context->arena, folder, S("loadout.toml"))) ||
           file_exists(context->overlay, path_join(context->arena, folder, S("drskill.toml")));
}

static Str project_of(const Context *context, LedgerScope scope)
{
    Str git_root = scope.is_exact ? S("") : find_git_root(context, scope.root);
    for (Str folder = scope.root; git_root.len; folder = path_parent(folder)) {
        if (has_ledger(context, folder))
            return folder;
        if (folder.len <= git_root.len)
            break;
    }
    return scope.root;
}

static Str cache_folder(Arena *arena, const Overlay *overlay, Str folder)
{
    Str ours = path_join(arena, folder, S(".loadout/cache"));
    Str theirs = path_join(arena, folder, S(".drskill/cache"));
    return in_use(overlay, ours, theirs);
}

Ledger ledger_load(const Context *context, LedgerScope scope)
{
    Arena *arena = context->arena;
    Ledger ledger = {
        .settings = DEFAULT_CHECK_SETTINGS, .unused_days = 90, .overlay = context->overlay};
    ledger.settings.project = project_of(context, scope);
    if (!scope.without_project) {
        ledger.project_file = load_pair(arena, &ledger, ledger.settings.project, "", true);
        ledger.project_cache = cache_folder(arena, ledger.overlay, ledger.settings.project);
    }
    size_t project_acks = ledger.acks.len;
    if (!scope.without_home && context->home.len) {
        ledger.machine_file = load_pair(arena, &ledger, context->home, ".", scope.without_project);
        ledger.machine_cache = cache_folder(arena, ledger.overlay, context->home);
    }
    for (size_t i = project_acks; i < ledger.acks.len; i++)
        ledger.acks.at[i].is_machines = true;
    return ledger;
}
