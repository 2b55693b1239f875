// Tools are matched by their job, as the dialects list them.
#include "resolve/tool_names.h"

#include "model/rules/dialects.h"
#include "model/rules/subagents.h"

Str own_tool_name(const Harness *harness, Str foreign)
{
    Str found = {0};
    for (size_t i = 0; harness->dialect && i < HARNESS_COUNT; i++) {
        const Dialects *other = HARNESSES[i].dialect;
        for (ToolJob job = 0; other && job < TOOL_JOB_COUNT; job++) {
            if (!str_in(foreign, other->subagents.tools[job]))
                continue;
            Str names = str(harness->dialect->subagents.tools[job]);
            Str own = str_cut(&names, ' ');
            if (!own.len || (found.len && !str_eq(found, own)))
                return S("");
            found = own;
        }
    }
    return found;
}

bool is_another_agents_tool(const Harness *harness, Str name)
{
    for (const Harness *other = HARNESSES; other < HARNESSES + HARNESS_COUNT; other++) {
        const ToolListRules *rules = other->subagents ? other->subagents->tools : NULL;
        if (!rules || other == harness)
            continue;
        for (const char *const *list = rules->names; *list; list++)
            if (str_in(name, *list))
                return true;
    }
    // As VS Code writes the tools of a server or a set.
    return str_count(name, '/') == 1 && str_all(name, ALNUM "-_./* ") && is_alpha(name.ptr[0]);
}
