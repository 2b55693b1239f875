// A view writes one kind of result as text and as JSON. Each is defined beside its text writer, and
// render.c holds the table of them.
#pragma once

#include "format/json.h"
#include "render/page.h"

typedef struct {
    void (*write)(Page *page, const Result *result);
    const Value *(*json)(Arena *arena, const Result *result);
    Str (*json_text)(Arena *arena, const Result *result); // In its place, for a very long one
    JsonStyle style;
} View;

extern const View REPORT_VIEW, FINDINGS_VIEW, LIST_VIEW, SERVERS_VIEW, WHY_VIEW, CHECKS_VIEW,
    RECORDED_VIEW, ACKS_VIEW, AUDIT_VIEW, UNUSED_VIEW, CONTEXT_VIEW, EXPLAIN_VIEW, CATALOG_VIEW,
    CHANGE_VIEW, DETECT_VIEW, MATRIX_VIEW, INSIGHTS_VIEW, PREVIEW_VIEW, INSTRUCTIONS_VIEW,
    SUGGEST_VIEW, INSTALL_VIEW, EXPORT_VIEW, STATUS_VIEW, DIAGNOSE_VIEW, DIFF_VIEW, INSPECT_VIEW,
    ASSESS_VIEW, LOG_VIEW;

extern const View GRANTS_VIEW;
extern const View UPDATE_VIEW;

// The version of the JSON of `list` and `why`.
enum { JSON_SCHEMA = 1 };
