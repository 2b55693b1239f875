// Findings as `scan --json` and the MCP server give them.
#include "base/utf8.h"
#include "check/finding.h"
#include "format/object.h"

enum { LONGEST_EVIDENCE = 2000 };

static void describe_finding(Object o, const Loadout *loadout, const Finding *finding)
{
    Strs fixes = {0};
    FOR_EACH (fix, finding->fixes)
        PUSH(o.arena, fixes, fix.command.len ? fix.command : fix.text);
    Strs harnesses = {0};
    FOR_EACH (agent, loadout->agents)
        if (agent_set_has(finding->agents, agent))
            PUSH(o.arena, harnesses, str(agent->harness->id));

    put_text(o, "check_id", str(finding->check->id));
    put_texts(o, "contributor_names", finding->names);
    put_texts(o, "contributors", finding->contributors);
    put_text(o, "fingerprint", finding->fingerprint);
    put_texts(o, "fix_commands", fixes);
    put_texts(o, "harnesses", strs_sorted(o.arena, harnesses));
    put_text(o, "message", finding->message);
    put_text(o, "severity", str(severity_name(finding->severity)));
    put_text(o, "id", finding->id);
    Value *list = put_list(o, "evidence");
    FOR_EACH (evidence, finding->evidence) {
        Object e = add_object(o.arena, list);
        put_text(e, "file", evidence.file);
        put(e, "line", evidence.line ? value_count(o.arena, evidence.line) : value_null(o.arena));
        put_text(e, "text", utf8_take(mask_secrets(o.arena, evidence.text), LONGEST_EVIDENCE));
    }
}

// Severities sort by their names, as drskill's do.
static int in_json_order(const void *left, const void *right)
{
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    int order = strcmp(severity_name(a->is_cleared ? SEVERITY_WARNING : a->severity),
                       severity_name(b->is_cleared ? SEVERITY_WARNING : b->severity));
    order = order ? order : strcmp(a->check->id, b->check->id);
    return order ? order : str_cmp(a->message, b->message);
}

const Value *findings_value(Arena *arena, const Loadout *loadout, Findings findings)
{
    Findings sorted = {0};
    FOR_EACH (finding, findings)
        PUSH(arena, sorted, finding);
    SORT(sorted, in_json_order);
    Value *list = value_list(arena);
    FOR_EACH (finding, sorted)
        describe_finding(add_object(arena, list), loadout, finding);
    return list;
}
