// Skillporter's shape for `suggest`.
#include "compat/skillporter/documents.h"

static void put_recommendation(Object o, const SuggestedSkill *recommendation, Strs harnesses)
{
    const char *source = recommendation->suggestion->source;
    put_text(o, "id", recommendation->name);
    put_text(o, "title", str_swap(o.arena, recommendation->name, "-", ' '));
    put_text(o, "source", source ? str(source) : S("local:loadout"));
    put_value(o, "version", value_null(o.arena));
    put_texts(o, "matched_signals", recommendation->signals);
    put_text(o, "why_relevant", recommendation->evidence);
    put_text(o, "problem_solved", str(recommendation->suggestion->problem));
    put_texts(o, "compatible_harnesses", harnesses);
    put_flag(o, "security_scanned", false);
    put_value(o, "risk_score", value_null(o.arena));
    put_text(o, "scan_status", source ? S("not scanned") : S("bundled"));
    put_text(
        o, "limitations",
        S("This is no endorsement. The skill is not scanned until you add it, and is not pinned."));
    put_text(o, "install_command", recommendation->command);
}

const Value *skillporter_suggest(Arena *arena, const Result *result)
{
    const SuggestResult *suggest = result->suggest;
    Object top = skillporter_document(arena, "loadout_suggest");
    put_text(top, "root", suggest->root);
    put_flag(top, "local_only", true);
    Value *stack = put_list(top, "detected_stack");
    FOR_EACH (found, suggest->stack) {
        Object o = add_object(arena, stack);
        put_text(o, "signal", str(found.signal->id));
        put_text(o, "label", str(found.signal->label));
        put_text(o, "evidence", found.evidence);
    }
    put_texts(top, "active_harnesses", suggest->harnesses);
    Value *recommendations = put_list(top, "recommendations");
    FOR_EACH (recommendation, suggest->recommendations)
        put_recommendation(add_object(arena, recommendations), &recommendation, suggest->harnesses);
    return top.map;
}
