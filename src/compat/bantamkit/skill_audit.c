// Writes a catalogue in bantamkit's shape, with its keys in its order.
#include "compat/bantamkit/skill_audit.h"

#include "secret/object.h"

static const struct {
    const char *name, *severity;
} FAULTS[] = {
    [CATALOG_SHARED_PHRASE] = {.name = "shared-trigger-phrase", .severity = "high"},
    [CATALOG_OVER_BUDGET] = {.name = "catalogue-over-budget", .severity = "high"},
    [CATALOG_NEVER_INVOKED] = {.name = "never-invoked", .severity = "low"},
    [CATALOG_MALFORMED] = {.name = "frontmatter-malformed", .severity = "medium"},
    [CATALOG_NAME_MISMATCH] = {.name = "name-mismatch", .severity = "medium"},
};

const char *bantamkit_fault_name(CatalogFault fault)
{
    return FAULTS[fault].name;
}

const char *bantamkit_severity_name(CatalogFault fault)
{
    return FAULTS[fault].severity;
}

const char *bantamkit_omission_name(Omission omission)
{
    static const char *const names[] = {
        [OMISSION_NOT_ENABLED] = "plugin-not-enabled",
        [OMISSION_DUPLICATE] = "duplicate-skill",
        [OMISSION_STALE] = "stale-version",
        [OMISSION_UNREADABLE] = "unreadable-file",
        [OMISSION_UNPARSED] = "unparsed-frontmatter",
    };
    return names[omission];
}

const Value *bantamkit_skill_audit(Arena *arena, const Result *result)
{
    const CatalogResult *catalog = result->catalog;
    Object top = object(arena);
    add_text(arena, put_list(top, "roots"), catalog->root);
    put_count(top, "skills", catalog->skill_count);
    put_count(top, "catalogue_bytes", catalog->bytes);
    Value *findings = put_list(top, "findings");
    FOR_EACH (finding, catalog->findings) {
        Object o = add_object(arena, findings);
        put_text(o, "kind", str(bantamkit_fault_name(finding.fault)));
        put_text(o, "severity", str(bantamkit_severity_name(finding.fault)));
        put_texts(o, "skills", finding.skills);
        put_text(o, "detail", finding.detail);
    }
    Value *omissions = put_list(top, "omissions");
    for (Omission omission = 0; omission < OMISSION_COUNT; omission++) {
        const OmittedFiles *files = &catalog->omitted[omission];
        if (!files->paths.len)
            continue;
        Object o = add_object(arena, omissions);
        put_text(o, "subject", str(bantamkit_omission_name(omission)));
        put_count(o, "count", files->paths.len);
        put_count(o, "size", files->bytes);
        put_text(o, "what", strs_join(arena, files->paths, ", "));
    }
    return top.map;
}
