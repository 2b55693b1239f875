// From the uses in each trace to what `audit` reports.
#pragma once

#include "resolve/switches.h"
#include "usage/traces.h"

// Every use once, oldest first, with contacts among them. Names become those of the installed
// skills and the configured servers, where `loadout` has them.
Uses gather_uses(const Loadout *loadout, Traces traces);

// Answers whether a trace's work was in one folder or below it.
typedef struct {
    Arena *arena;
    Str folder; // Real; empty for anywhere
    Map known;  // bool, by recorded project
} ProjectFilter;

bool project_filter_accepts(ProjectFilter *filter, const Trace *trace, Str project);

enum { TREND_WEEKS = 8 };

typedef struct {
    Str name, server;
    Uses all; // Oldest first
    size_t uses, sidechain_uses, sessions;
    size_t weeks[TREND_WEEKS]; // Oldest first, up to the end of the ranking
    double rate;               // Uses a week
    bool is_inferred;
} UsageRow;

typedef VEC(UsageRow *) UsageRows;

typedef struct {
    const char *harness;
    Period span;
    size_t sessions, invocations, main_uses;
    UsageRows rows;
} HarnessUsage;

typedef struct {
    Uses invocations;
    VEC(HarnessUsage) harnesses;
    UsageRows overall;
} Ranking;

Ranking rank_uses(Arena *arena, Uses invocations);

// The uses of all of a plugin's parts, in one agent.
typedef struct {
    Str id;
    const char *harness;
    size_t uses;
    Moment last;
} PluginUsage;

typedef VEC(PluginUsage *) PluginUsages;

// Most used first.
PluginUsages rank_plugins(Arena *arena, Uses uses);
// Rates are taken over at least a week.
Moment rate_period(Period span);

typedef struct {
    Item *item;
    size_t tokens, deferred_tokens;
    Moment last_used; // Before the period; 0 if the traces have no use at all
    Fix fix;
    Str by_hand;           // What the fix's command does, for those who would rather edit the file
    bool goes_with_plugin; // None of which is used
    bool lacks_trigger;
    bool is_recent; // Its file changed within the period
} UnusedItem;

// A plugin of which every part is an unused skill, server or subagent.
typedef struct {
    Switchable whole;
    Items parts;
    size_t tokens;
    Fix fix;
} UnusedPlugin;

// Why an agent's traces cannot tell whether something is unused.
typedef enum {
    GAP_NONE,
    GAP_NO_READER,
    GAP_MISSES_USES,
    GAP_FAULTY_TRACES,
    GAP_NO_TRACES,
    GAP_NO_RECENT_SESSION,
    GAP_TOO_SHORT,
} GapKind;

typedef struct {
    GapKind kind;
    size_t count;        // Of faulty traces, or of the days that the traces reach back
    Moment last_session; // For GAP_NO_RECENT_SESSION
    bool is_in_project;  // Only this project's traces were looked at
} TraceGap;

typedef struct {
    const Agent *agent;
    Level level; // 0 for all
    size_t items;
    TraceGap gap;
} NoVerdict;

typedef struct {
    size_t days, judged;
    VEC(UnusedItem) items;     // Largest cost first
    VEC(UnusedPlugin) plugins; // Likewise. Their parts are among the items.
    VEC(NoVerdict) no_verdicts;
    Str harness; // The one that was asked about; empty for all
} UnusedReport;

typedef struct {
    size_t days;
    Str harness; // Empty for all
    Str project; // Where a project's own skills and servers count as used; empty for anywhere
} UnusedQuery;

// It leaves the fixes to the caller.
UnusedReport find_unused(const Loadout *loadout, Traces traces, Uses uses, UnusedQuery query);
// What to turn off: each such plugin as a whole, and the other items.
Switchables unused_subjects(Arena *arena, const UnusedReport *report);

// Uses by name, for views that put them beside costs. It holds no prompts, and writes no cache.
typedef struct {
    Map watched; // The ids of the harnesses that have traces of the loadout's project
    Map counts;  // UseCount, by harness, kind and name
    Period span;
} UseCounts;

typedef struct {
    size_t uses;
    Moment last;
    bool is_watched;
} UseCount;

UseCounts count_uses(const Loadout *loadout);
UseCount use_count(const UseCounts *counts, Str harness, bool of_server, Str name);
