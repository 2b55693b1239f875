// The views of operations that still answer with a document.
#include "render/view.h"

const View CONTEXT_VIEW = {.write = write_context};
const View EXPLAIN_VIEW = {.write = write_explain};
const View CATALOG_VIEW = {.write = write_catalog, .style = JSON_STORED};
const View DETECT_VIEW = {.write = write_detect};
const View MATRIX_VIEW = {.write = write_matrix};
const View INSIGHTS_VIEW = {.write = write_insights};
const View PREVIEW_VIEW = {.write = write_preview};
const View INSTRUCTIONS_VIEW = {.write = write_instructions};
const View SUGGEST_VIEW = {.write = write_suggest};
