// Tells widening from narrowing. Each new grant must lie within old ones, and each old guard within
// new ones. Whatever cannot be shown to lie within counts as wider.
#include "model/grant.h"

#include "base/path.h"
#include "model/permission.h"
#include "secret/secret.h"

// Grants that did not change are found in an index. Only the others are compared in pairs.
enum { MOST_COMPARISONS = 1000000, SHOWN_DIGITS = 12, SHOWN_LINES = 10, SHOWN_WIDTH = 200 };

// One side of the comparison.
typedef struct {
    Arena *arena;
    Map identities;
    Map by_slot;  // Grants
    Map reported; // The rules that a change already names, by slot and text
    size_t comparisons;
} Side;

static bool is_rule(const Grant *grant)
{
    return grant->kind == GRANT_ALLOW || grant->kind == GRANT_ASK || grant->kind == GRANT_DENY;
}

// Where it is written. The lists of one set of rules are one place.
static Str slot_of(Arena *arena, const Grant *grant)
{
    Str key = grant->key;
    if (grant->kind == GRANT_ASK || grant->kind == GRANT_DENY) {
        str_eat_end(&key, ".ask");
        str_eat_end(&key, ".deny");
    }
    return fmt(arena, "{}\n{}", grant->file, key);
}

static Side side_of(Arena *arena, Grants grants)
{
    Side side = {.arena = arena};
    FOR_EACH (grant, grants) {
        map_add(arena, &side.identities, grant_identity(arena, grant));
        GROUP(arena, &side.by_slot, slot_of(arena, grant), Grants, grant);
    }
    return side;
}

// None, once the comparisons are used up.
static Grants neighbours(Side *side, const Grant *grant)
{
    const Grants *found = map_get(&side->by_slot, slot_of(side->arena, grant));
    if (!found || side->comparisons > MOST_COMPARISONS)
        return (Grants){0};
    side->comparisons += found->len;
    return *found;
}

static bool same_scripts(const Grant *a, const Grant *b)
{
    if (a->scripts.len != b->scripts.len)
        return false;
    FOR_EACH (script, a->scripts) {
        const GrantScript *other = b->scripts.at[script_index];
        if (!str_eq(script->name, other->name) || !str_eq(script->digest, other->digest))
            return false;
    }
    return true;
}

static bool text_covers(Str wide, Str narrow)
{
    return !str_has(wide, REDACTED) && permission_rule_covers(wide, narrow);
}

// Leaving the matchers aside.
static bool covers(const Grant *wide, const Grant *narrow)
{
    if (wide->kind != narrow->kind && !(wide->kind == GRANT_DENY && narrow->kind == GRANT_ASK))
        return false;
    if (is_rule(wide) && text_covers(wide->text, narrow->text))
        return true;
    if (wide->kind == GRANT_MODE && wide->risk == GRANT_UNPROTECTS &&
        narrow->risk == GRANT_ORDINARY)
        return true;
    return str_eq(wide->digest, narrow->digest) && same_scripts(wide, narrow) &&
           (!wide->condition.len || text_covers(wide->condition, narrow->condition));
}

// A matcher with groups, classes or escapes is taken whole.
static Strs alternatives(Arena *arena, Str matcher)
{
    Strs names = {0};
    if (!matcher.len || str_any(matcher, "([\\"))
        PUSH(arena, names, matcher);
    else
        names = strs_split(arena, matcher, '|');
    return names;
}

static bool matches_everything(Str matcher)
{
    return !matcher.len || str_in(matcher, "* .*");
}

static bool is_covered_by_any(Side *side, Strs rules, Str rule)
{
    side->comparisons += rules.len;
    FOR_EACH (wide, rules)
        if (str_eq(wide, rule) || text_covers(wide, rule))
            return true;
    return false;
}

// Whether `now` is cut off no sooner than `guard`, and overridden no more.
static bool is_as_firm(Side *side, const Grant *now, const Grant *guard)
{
    if (now->timeout_ms && (!guard->timeout_ms || now->timeout_ms < guard->timeout_ms))
        return false;
    FOR_EACH (rule, now->exceptions) {
        if (side->comparisons > MOST_COMPARISONS)
            return false;
        if (!is_covered_by_any(side, guard->exceptions, rule) &&
            !map_get(&side->reported, fmt(side->arena, "{}\n{}", slot_of(side->arena, now), rule)))
            return false;
    }
    return true;
}

static bool lies_within(Side *side, const Grant *grant, bool as_guard)
{
    Strs matched = {0};
    Grants others = neighbours(side, grant);
    FOR_EACH (other, others) {
        if (!covers(other, grant) || (as_guard && !is_as_firm(side, other, grant)))
            continue;
        if (matches_everything(other->matcher))
            return true;
        Strs names = alternatives(side->arena, other->matcher);
        side->comparisons += names.len;
        FOR_EACH (name, names)
            PUSH(side->arena, matched, name);
    }
    return !strs_without(side->arena, alternatives(side->arena, grant->matcher), matched).len;
}

static const Grant *same_action(Side *side, const Grant *grant)
{
    const Grant *found = NULL;
    Grants others = neighbours(side, grant);
    FOR_EACH (other, others)
        if (str_eq(other->digest, grant->digest) &&
            (!found || str_eq(other->matcher, grant->matcher)))
            found = other;
    return found;
}

typedef struct {
    Side before, after;
    Map explained; // The identities of old grants that some change already names
} Comparer;

// The old grant that this one has taken the place of, or NULL.
static const Grant *replaced_by(Comparer *c, const Grant *grant)
{
    Arena *arena = c->before.arena;
    Grants others = is_rule(grant) ? (Grants){0} : neighbours(&c->before, grant);
    FOR_EACH (other, others) {
        Str identity = grant_identity(arena, other);
        c->before.comparisons += identity.len / 16;
        if (!map_get(&c->after.identities, identity) && !map_get(&c->explained, identity))
            return other;
    }
    return NULL;
}

static GrantChange explain(Comparer *c, const Grant *grant)
{
    GrantChange change = {.after = grant, .before = same_action(&c->before, grant)};
    if (change.before) {
        change.kind = same_scripts(change.before, grant) ? WIDENED_BY_MATCHER : WIDENED_BY_SCRIPT;
    } else {
        change.before = replaced_by(c, grant);
        change.kind = change.before ? WIDENED_BY_EDITING : WIDENED_BY_ADDING;
    }
    if (change.before)
        map_add(c->before.arena, &c->explained, grant_identity(c->before.arena, change.before));
    return change;
}

GrantChanges grant_widenings(Arena *arena, Grants before, Grants after)
{
    Comparer c = {.before = side_of(arena, before), .after = side_of(arena, after)};
    GrantChanges changes = {0};
    FOR_EACH (grant, after) {
        if (grant_only_restricts(grant) ||
            map_get(&c.before.identities, grant_identity(arena, grant)) ||
            lies_within(&c.before, grant, false))
            continue;
        GrantChange change = explain(&c, grant);
        PUSH(arena, changes, change);
        map_add(arena, &c.after.reported, fmt(arena, "{}\n{}", slot_of(arena, grant), grant->text));
    }
    FOR_EACH (guard, before) {
        Str identity = grant_identity(arena, guard);
        if (guard->guarding == GUARDS_NOTHING || map_get(&c.after.identities, identity) ||
            map_get(&c.explained, identity) || lies_within(&c.after, guard, true))
            continue;
        const Grant *rest = same_action(&c.after, guard);
        if (!rest || guard->guarding == GUARDS_SURELY)
            PUSH(arena, changes,
                 (GrantChange){.kind = WIDENED_BY_REMOVING, .before = guard, .after = rest});
    }
    return changes;
}

// "the PreToolUse hook", "the allow rule Bash(*)"
static Str grant_title(Arena *arena, const Grant *grant)
{
    if (grant->kind == GRANT_HOOK)
        return fmt(arena, "the {} hook", grant->key);
    if (str_is(grant->key, EMBEDDED_COMMAND_KEY))
        return fmt(arena, "a command embedded in {}", grant->file);
    if (is_rule(grant))
        return fmt(arena, "the {} {}", grant_kind_noun(grant->kind), grant->text);
    return fmt(arena, "the {} '{}'", grant_kind_noun(grant->kind), grant->key);
}

static Strs script_lines(Arena *arena, const Grant *grant)
{
    Strs lines = {0};
    FOR_EACH (script, grant->scripts)
        PUSH(arena, lines,
             fmt(arena, "{} ({})", script->name,
                 script->digest.len ? str_take(script->digest, SHOWN_DIGITS) : S("not covered")));
    return lines;
}

static Strs scripts_only_in(Arena *arena, const Grant *grant, const Grant *other)
{
    return strs_without(arena, script_lines(arena, grant), script_lines(arena, other));
}

static Str changed_scripts(Arena *arena, GrantChange change)
{
    Strs lines = scripts_only_in(arena, change.after, change.before);
    if (!lines.len)
        lines = scripts_only_in(arena, change.before, change.after);
    Strs names = {0};
    FOR_EACH (line, lines)
        PUSH(arena, names, str_take(line, str_find_last(line, '(') - 1));
    return names.len ? strs_sentence(arena, names, 3) : S("the scripts");
}

Str grant_change_sentence(Arena *arena, GrantChange change)
{
    const Grant *grant = change.after ? change.after : change.before;
    Str title = grant_title(arena, grant);
    switch (change.kind) {
    case WIDENED_BY_MATCHER:
        return fmt(arena, "makes {} fire more often", title);
    case WIDENED_BY_SCRIPT:
        return fmt(arena, "changes {}, which {} runs", changed_scripts(arena, change), title);
    case WIDENED_BY_REMOVING:
        if (change.before->kind != GRANT_HOOK)
            return fmt(arena, "{} {}", change.after ? "weakens" : "removes", title);
        return fmt(arena, "{} {}, which can stop a tool call", change.after ? "narrows" : "removes",
                   title);
    default:
        return fmt(arena, "{} {}, which {}", change.before ? "changes" : "adds", title,
                   grant->effect);
    }
}

static void add_signed(Arena *arena, Strs *diff, const char *sign, Strs lines)
{
    FOR_EACH (line, lines)
        PUSH(arena, *diff, fmt(arena, "{} {}", sign, line));
}

// Masked as a whole, since a key may span lines. All in a .env file may be secret.
static Strs masked_lines(Arena *arena, const GrantScript *script)
{
    if (!script || str_has(path_name(script->name), ".env"))
        return (Strs){0};
    return strs_split(arena, mask_command_line(arena, script->text), '\n');
}

static void add_some_lines(Arena *arena, Strs *diff, const char *sign, Strs lines)
{
    FOR_EACH (line, lines) {
        if (line_index == SHOWN_LINES) {
            PUSH(arena, *diff,
                 fmt(arena, "{}   … and {n} more line{s}", sign, lines.len - SHOWN_LINES));
            return;
        }
        if (line.len > SHOWN_WIDTH)
            line = fmt(arena, "(a line of {n} bytes)", line.len);
        if (line.len)
            PUSH(arena, *diff, fmt(arena, "{}   {}", sign, line));
    }
}

// A stored approval has no text, so only a comparison with a revision shows lines.
static void add_changed_lines(Arena *arena, Strs *diff, GrantChange change)
{
    Map earlier = {0};
    FOR_EACH (script, change.before->scripts)
        *map_slot(arena, &earlier, script->name) = (void *)script;
    FOR_EACH (script, change.after->scripts) {
        const GrantScript *old = map_get(&earlier, script->name);
        if (old && (str_eq(old->digest, script->digest) || (old->digest.len && !old->path.len)))
            continue;
        Strs before = masked_lines(arena, old);
        Strs after = masked_lines(arena, script);
        add_some_lines(arena, diff, "-", strs_without(arena, before, after));
        add_some_lines(arena, diff, "+", strs_without(arena, after, before));
    }
}

Strs grant_change_diff(Arena *arena, GrantChange change, bool with_lines)
{
    Strs diff = {0};
    if (change.kind == WIDENED_BY_SCRIPT) {
        add_signed(arena, &diff, "-", scripts_only_in(arena, change.before, change.after));
        add_signed(arena, &diff, "+", scripts_only_in(arena, change.after, change.before));
        if (with_lines)
            add_changed_lines(arena, &diff, change);
        return diff;
    }
    Str old = change.before ? grant_line(arena, change.before) : S("");
    Str now = change.after ? grant_line(arena, change.after) : S("");
    if (old.len)
        PUSH(arena, diff, fmt(arena, "- {}", old));
    if (now.len)
        PUSH(arena, diff,
             fmt(arena, "+ {}{}", now,
                 str_eq(old, now) ? " (a part that is not shown differs)" : ""));
    return diff;
}
