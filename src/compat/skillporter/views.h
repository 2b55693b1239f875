// The documents of Skillporter's read-only tools, which are also what the matching commands print
// under --json. Each starts with "operation", the tool's name.
#pragma once

#include "format/object.h"
#include "ops/context.h"
#include "ops/harnesses.h"
#include "ops/insights.h"
#include "ops/instructions.h"
#include "ops/preview.h"
#include "ops/suggest.h"

Value *skillporter_context(Arena *arena, const ContextResult *result);
Value *skillporter_detect(Arena *arena, const DetectResult *result);
Value *skillporter_insights(Arena *arena, const InsightsResult *result);
Value *skillporter_instructions(Arena *arena, const InstructionsResult *result);
Value *skillporter_matrix(Arena *arena, const MatrixResult *result);
Value *skillporter_preview(Arena *arena, const PreviewResult *result);
Value *skillporter_suggest(Arena *arena, const SuggestResult *result);

// The "bill" of `context`, which `list` has too.
Value *bill_json(Arena *arena, Bill bill);

// What the text views say in the same words.

// "binary:codex", "project:.roo" and so on.
Strs skillporter_signs(Arena *arena, const DetectedHarness *detected);
// The advice of `insights`, a sentence each.
Strs skillporter_opportunities(Arena *arena, const InsightsResult *result);

// What several of the documents share.

#define SKILLPORTER_TOKEN_MEASUREMENT "estimate: o200k_base tokens"

static inline Object skillporter_view(Arena *arena, const char *tool)
{
    Object o = object(arena);
    put_text(o, "operation", str(tool));
    return o;
}

Str skillporter_support_status(const Harness *harness);
Str skillporter_verification_level(const Harness *harness);
// Of an instruction file, by its path as reports show it. Lower comes first.
size_t skillporter_precedence(Str path);
// "scope_kind" and "precedence".
void skillporter_put_rank(Object o, Str path);
Value *skillporter_instruction_files(Arena *arena, InstructionDocuments documents);
