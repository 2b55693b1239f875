// Two instructions that one agent has at the same time, and cannot both follow. The orders of all
// files are grouped by subject and by when they apply, so only those of one group are compared. A
// rule for some paths that departs from a general one is an exception to it, and no conflict.
#include "check/conflicts.h"

#include "base/parallel.h"
#include "base/utf8.h"
#include "check/checker.h"
#include "check/directives.h"
#include "check/orders.h"

enum { MOST_CONFLICTS = 100 };

typedef struct {
    const Asset *asset;
    Orders orders;
} OrderFile;

typedef VEC(OrderFile) OrderFiles;

typedef struct {
    const Asset *asset;
    const Order *order;
} GivenOrder;

typedef VEC(GivenOrder) GivenOrders;

static bool is_sent(const Item *item)
{
    return item->kind == ITEM_INSTRUCTION && item_is_active(item);
}

static bool is_sent_to_any(const Asset *asset)
{
    FOR_EACH (item, asset->items)
        if (is_sent(item))
            return !failed(asset->error);
    return false;
}

// A rule's title is its subject, but the title of a file such as AGENTS.md is the project.
static bool is_main_file(const Asset *asset)
{
    Str stem = path_stem(path_name(asset->path));
    return str_in(str_cut(&stem, '.'), "AGENTS CLAUDE GEMINI copilot-instructions");
}

static void read_file_orders(Arena *arena, void *shared, size_t index)
{
    OrderFile *file = &((OrderFiles *)shared)->at[index];
    file->orders = read_orders(arena, &file->asset->document, is_main_file(file->asset));
}

static Str occasion_of(Checker *c, const Item *item)
{
    while (item->instruction.importer)
        item = item->instruction.importer;
    const InstructionFields *fields = &item->instruction;
    if (fields->loads == LOADS_AT_START)
        return S("");
    if (fields->loads == LOADS_ON_REQUEST || (!fields->patterns.len && !item->nested_in.len))
        return item->path;
    Strs patterns = strs_sorted(c->arena, fields->patterns);
    return fmt(c->arena, "{}\n{}", item->nested_in, strs_join(c->arena, patterns, "\n"));
}

static Str describe_option(Checker *c, const Order *order)
{
    if (order->width)
        return fmt(c->arena, "{} {}", order->width, order->option);
    return order->option;
}

static Str describe_conflict(Checker *c, const Order *a, const Order *b)
{
    if (!a->choice)
        return fmt(c->arena, "both to and not to '{}'", a->option);
    if (a->forbids || b->forbids)
        return fmt(c->arena, "both to use and not to use {} ({})", a->option, a->choice);
    return fmt(c->arena, "to use both {} and {} ({})", describe_option(c, a), describe_option(c, b),
               a->choice);
}

static void report_conflict(Checker *c, const Agent *agent, GivenOrder a, GivenOrder b)
{
    Str files = shown(c->loadout, a.asset->path);
    if (a.asset != b.asset)
        files = fmt(c->arena, "{} and {}", files, shown(c->loadout, b.asset->path));
    Finding *f = finding_report(c, "{}: {} is told {}", files, agent->harness->name,
                                describe_conflict(c, a.order, b.order));
    Conflict *conflict = NEW(c->arena, Conflict);
    conflict->category = a.order->choice ? a.order->choice : "contradictory-directive";
    f->detail = conflict;
    agent_set_add(&f->agents, agent);
    finding_add_asset(c, f, a.asset);
    if (a.asset != b.asset)
        finding_add_asset(c, f, b.asset);
    finding_cite(c, f, a.asset->path, a.order->line, utf8_one_line(c->arena, a.order->sentence));
    finding_cite(c, f, b.asset->path, b.order->line, utf8_one_line(c->arena, b.order->sentence));
    finding_add_advice(c, f, "Remove one of the two, or say in which case each applies");
    Strs texts =
        STRS(c->arena,
             fmt(c->arena, "{}\n{}", instruction_fingerprint_path(c, a.asset), a.order->sentence),
             fmt(c->arena, "{}\n{}", instruction_fingerprint_path(c, b.asset), b.order->sentence));
    fingerprint_texts(c, f, strs_sorted(c->arena, texts), S(""));
}

// The different orders about one subject, until two of them conflict. There can be only as many as
// a choice has options.
typedef struct {
    GivenOrders orders;
    bool is_reported;
} Subject;

static bool is_repeat(const Order *a, const Order *b)
{
    return a->forbids == b->forbids && a->width == b->width && str_eq(a->option, b->option);
}

// Whether it makes a new conflict.
static bool add_order(Checker *c, const Agent *agent, Subject *subject, GivenOrder given)
{
    if (subject->is_reported)
        return false;
    FOR_EACH (earlier, subject->orders) {
        if (is_repeat(earlier.order, given.order))
            return false;
        if (orders_conflict(earlier.order, given.order)) {
            report_conflict(c, agent, earlier, given);
            subject->is_reported = true;
            return true;
        }
    }
    PUSH(c->arena, subject->orders, given);
    return false;
}

static void compare_orders(Checker *c, const Agent *agent, const Map *files_by_path)
{
    Map occasions = {0}; // Each is a Map of Subjects
    size_t conflicts = 0;
    FOR_EACH (item, agent->instructions) {
        if (!is_sent(item) || !item->asset || failed(item->asset->error))
            continue;
        const OrderFile *file = map_get(files_by_path, item->asset->path);
        Map *subjects = OBTAIN(c->arena, &occasions, occasion_of(c, item), Map);
        for (size_t i = 0; file && i < file->orders.len && conflicts < MOST_CONFLICTS; i++) {
            const Order *order = &file->orders.at[i];
            Subject *subject = OBTAIN(c->arena, subjects, hash_as_key(&order->subject), Subject);
            conflicts +=
                add_order(c, agent, subject, (GivenOrder){.asset = file->asset, .order = order});
        }
    }
}

static void instruction_conflict(Checker *c)
{
    OrderFiles files = {0};
    FOR_EACH (asset, c->loadout->assets)
        if (is_sent_to_any(asset))
            PUSH(c->arena, files, (OrderFile){.asset = asset});
    parallel_for(c->loadout->context, "reading instructions", files.len, read_file_orders, &files);
    Map files_by_path = {0};
    for (size_t i = 0; i < files.len; i++)
        *map_slot(c->arena, &files_by_path, files.at[i].asset->path) = &files.at[i];
    FOR_EACH (agent, c->loadout->agents)
        compare_orders(c, agent, &files_by_path);
}

const Check CONFLICT_CHECKS[] = {
    {.id = "instruction-conflict",
     .severity = SEVERITY_WARNING,
     .summary = "An agent is given two instructions that it cannot both follow",
     .cause = "One agent loads both at the same time. One forbids just what the other orders, or "
              "they pick different tools or styles for one job, under no differing condition.",
     .cure = "Remove one of them, or say in which case each applies.",
     .run = instruction_conflict,
     .scan_only = true},
    {0},
};
