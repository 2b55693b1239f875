// Stores a model's verdicts, and adds them to the findings about overlapping descriptions.
#include "state/verdicts.h"

#include "base/sha256.h"
#include "base/utf8.h"

enum { LARGEST_CLUSTER = 200, LINES_SHOWN = 24, LONGEST_REMARK = 600 };

bool is_overlap(const Finding *finding)
{
    return finding->check->compares_rivals;
}

static Str pair_key(Arena *arena, Str a, Str b)
{
    if (str_cmp(a, b) > 0)
        return pair_key(arena, b, a);
    return sha256(arena, fmt(arena, "{}|{}", a, b));
}

RivalPairs rival_pairs(Arena *arena, const Finding *overlap)
{
    Skills members = overlap->skills;
    if (members.len > LARGEST_CLUSTER)
        return (RivalPairs){0};
    Strs halves = {0};
    FOR_EACH (member, members)
        PUSH(arena, halves,
             fmt(arena, "{}{}", sha256(arena, member->name), sha256(arena, member->description)));
    RivalPairs pairs = {0};
    Map seen = {0};
    FOR_EACH (a, halves)
        for (size_t i = a_index + 1; i < halves.len; i++) {
            Str b = halves.at[i];
            Str key = pair_key(arena, a, b);
            if (!str_eq(a, b) && map_add(arena, &seen, key))
                PUSH(arena, pairs,
                     (RivalPair){.a = members.at[a_index], .b = members.at[i], .key = key});
        }
    return pairs;
}

static const struct {
    const char *key;
    size_t offset;
    bool is_optional;
} FIELDS[] = {
    {"verdict", offsetof(Verdict, kind)},
    {"rationale", offsetof(Verdict, rationale)},
    {"detail", offsetof(Verdict, detail)},
    {"model", offsetof(Verdict, model)},
    {"program_version", offsetof(Verdict, program_version)},
    {"date", offsetof(Verdict, date)},
    {"rewrite_target", offsetof(Verdict, rewrite_target), .is_optional = true},
    {"rewrite_text", offsetof(Verdict, rewrite_text), .is_optional = true},
    {"rewrite_reason", offsetof(Verdict, rewrite_reason), .is_optional = true},
};

static Str *field_of(Verdict *verdict, size_t index)
{
    return (Str *)((char *)verdict + FIELDS[index].offset);
}

Verdict verdict_read(Arena *arena, Cache cache, Str key)
{
    const Value *root = cache_value(arena, cache, key);
    Verdict verdict = {0};
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        *field_of(&verdict, i) = value_get_text(root, FIELDS[i].key);
    return str_in(verdict.kind, VERDICT_KINDS) ? verdict : (Verdict){0};
}

Error verdict_save(Arena *arena, Cache cache, Str key, Verdict verdict)
{
    Value *root = value_map(arena);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        Str text = *field_of(&verdict, i);
        if (FIELDS[i].is_optional)
            value_put(arena, root, FIELDS[i].key, value_string_or_null(arena, text));
        else
            value_put_text(arena, root, FIELDS[i].key, text);
    }
    return cache_write(arena, cache, key, stored_json(arena, root));
}

bool lacks_rewrite(Verdict verdict)
{
    return str_is(verdict.kind, "description_collision") && !verdict.rewrite_text.len;
}

static Str one_line(Arena *arena, Str text)
{
    return utf8_take(utf8_one_line(arena, text), LONGEST_REMARK);
}

static void add_remark(Arena *arena, Finding *finding, const Asset *about, Str text)
{
    Evidence place = asset_place(about, "description");
    PUSH(arena, finding->evidence,
         (Evidence){.file = place.file, .line = place.line, .text = text, .is_bare = true});
    finding->whole_lines = LINES_SHOWN;
}

static void add_verdict(Arena *arena, Finding *finding, RivalPair pair, Verdict verdict)
{
    add_remark(arena, finding, pair.a,
               fmt(arena, "{} and {}: {}. {} ({})", pair.a->name, pair.b->name, verdict.kind,
                   one_line(arena, verdict.rationale), one_line(arena, verdict.detail)));
    const Asset *target = str_eq(verdict.rewrite_target, pair.a->name) ? pair.a : pair.b;
    if (!str_eq(verdict.rewrite_target, target->name) || !verdict.rewrite_text.len)
        return;
    add_remark(
        arena, finding, target,
        fmt(arena, "proposed for {}: {}", target->name, one_line(arena, verdict.rewrite_reason)));
    add_remark(arena, finding, target,
               fmt(arena, "- {}", utf8_one_line(arena, target->description)));
    add_remark(arena, finding, target,
               fmt(arena, "+ {}", utf8_one_line(arena, verdict.rewrite_text)));
    Str advice = fmt(
        arena, "Review the description that the model proposes for {Q}, and make the edit by hand",
        target->name);
    FOR_EACH (fix, finding->fixes)
        if (str_eq(fix.text, advice))
            return;
    PUSH(arena, finding->fixes, fix_advice(advice));
}

// A description that carries an injection may have talked the model into its verdict.
static Map doubted_members(Arena *arena, Findings unacked)
{
    Map doubts = {0};
    FOR_EACH (finding, unacked) {
        if (!finding->check->is_injection)
            continue;
        if (finding->approval.snapshot)
            *map_slot(arena, &doubts, finding->approval.snapshot->config_hash) = finding;
        else
            FOR_EACH (skill, finding->skills)
                *map_slot(arena, &doubts, skill->path) = finding;
    }
    return doubts;
}

static void clear_unless_doubted(Arena *arena, Finding *finding, Verdict latest, const Map *doubts)
{
    Str judged = fmt(arena, "judged distinct by {}, {}", one_line(arena, latest.model),
                     one_line(arena, latest.date));
    FOR_EACH (member, finding->skills) {
        Str key = member->tool ? member->items.at[0]->server->snapshot->config_hash : member->path;
        const Finding *doubt = map_get(doubts, key);
        if (doubt) {
            finding->message =
                fmt(arena, "{}; {}, but that is withheld while '{}' has an unacked {} finding",
                    finding->message, judged, member->name, doubt->check->id);
            return;
        }
    }
    finding->is_cleared = true;
    finding->severity = SEVERITY_NOTE;
    finding->message =
        fmt(arena, "{} overlap in wording; {}", strs_sentence(arena, finding->names, 6), judged);
    finding->fixes.len = 0;
}

static void apply_to(Arena *arena, Finding *finding, const Map *doubts, VerdictTally *tally)
{
    Cache cache = own_cache(arena, finding->project, VERDICTS);
    RivalPairs pairs = rival_pairs(arena, finding);
    Verdict *verdicts = NEW_ARRAY(arena, Verdict, pairs.len);
    bool has_any = file_exists(cache.overlay, cache.folder);
    Verdict latest = {0};
    size_t judged = 0;
    size_t distinct = 0;
    for (size_t i = 0; has_any && i < pairs.len; i++) {
        Verdict verdict = verdicts[i] = verdict_read(arena, cache, pairs.at[i].key);
        judged += verdict.kind.len > 0;
        distinct += str_is(verdict.kind, "distinct");
        tally->rewrites_pending += lacks_rewrite(verdict);
        if (verdict.kind.len && str_cmp(verdict.date, latest.date) >= 0)
            latest = verdict;
    }
    size_t count = finding->skills.len;
    tally->unjudged += pairs.len ? pairs.len - judged : count * (count - 1) / 2;
    if (judged && distinct == pairs.len) {
        clear_unless_doubted(arena, finding, latest, doubts);
        return;
    }
    FOR_EACH (pair, pairs)
        if (verdicts[pair_index].kind.len)
            add_verdict(arena, finding, pair, verdicts[pair_index]);
    if (judged && judged < pairs.len)
        finding->message =
            fmt(arena, "{}; {n} pair{s} not judged yet", finding->message, pairs.len - judged);
    if (judged < pairs.len)
        PUSH(arena, finding->fixes,
             fix_advice(
                 S("Or run again with --deep, to have a model judge whether they differ enough")));
}

VerdictTally apply_verdicts(Arena *arena, Findings active, Findings unacked)
{
    VerdictTally tally = {0};
    Map doubts = doubted_members(arena, unacked);
    FOR_EACH (finding, active)
        if (is_overlap(finding) && finding->severity > SEVERITY_NOTE)
            apply_to(arena, finding, &doubts, &tally);
    return tally;
}
