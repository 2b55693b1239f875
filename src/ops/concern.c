// A check's family gives its concern, but for a few.
#include "ops/concern.h"

const ConcernRow CONCERN_EXCEPTIONS[] = {
    {.concern = CONCERN_BROKEN,
     .checks = "name-shadow diverged-copies spec-invalid-frontmatter spec-missing-description "
               "listing-over-budget instructions-truncated query-routing opposing-imperatives"},
    {.concern = CONCERN_STYLE, .checks = "spec-invalid-name spec-invalid-field spec-extra-key"},
    {.concern = CONCERN_SECURITY,
     .checks = "mcp-unpinned-server mcp-insecure-url mcp-secret-in-config mcp-tools-unreviewed "
               "mcp-tool-poisoning plugin-path-escape marketplace-unpinned-source "
               "marketplace-command-source marketplace-secret"},
    {0},
};

static Concern family_concern(CheckFamily family)
{
    switch (family) {
    case FAMILY_SECURITY:
        return CONCERN_SECURITY;
    case FAMILY_BUDGET:
    case FAMILY_COPIES:
    case FAMILY_ADVICE:
        return CONCERN_COST;
    case FAMILY_SPEC:
    case FAMILY_UPLOAD:
    case FAMILY_WORDING:
        return CONCERN_STYLE;
    default:
        return CONCERN_BROKEN;
    }
}

Concern finding_concern(const Finding *finding)
{
    FOR_ROWS (row, CONCERN_EXCEPTIONS, checks)
        if (str_in(str(finding->check->id), row->checks))
            return row->concern;
    return family_concern(finding->family);
}

const char *concern_title(Concern concern)
{
    static const char *const titles[] = {[CONCERN_BROKEN] = "BROKEN",
                                         [CONCERN_SECURITY] = "SECURITY",
                                         [CONCERN_COST] = "COST",
                                         [CONCERN_STYLE] = "STYLE"};
    return titles[concern];
}
