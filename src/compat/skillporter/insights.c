// Skillporter's shape for `insights`.
#include "compat/skillporter/documents.h"

enum { MOST_NAMED = 10 };

Strs skillporter_opportunities(Arena *arena, const InsightsResult *result)
{
    Strs sentences = {0};
    FOR_EACH (finding, result->advice) {
        Str sentence = fmt(arena, "{}: {}.", finding->check->id, finding->message);
        if (finding->fixes.len && finding->fixes.at[0].kind == FIX_ADVICE)
            sentence = fmt(arena, "{} {}.", sentence, finding->fixes.at[0].text);
        else if (finding->fixes.len)
            sentence = fmt(arena, "{} Run: {}", sentence, finding->fixes.at[0].text);
        PUSH(arena, sentences, sentence);
    }
    if (result->unused_skills.len)
        PUSH(arena, sentences,
             fmt(arena,
                 "never-invoked: the traces show no use of {}.{} Run: loadout audit --unused{}",
                 strs_sentence(arena, result->unused_skills, MOST_NAMED),
                 describe_savings(arena, result->savings), root_option(result->loadout)));
    return sentences;
}

static void put_skill(Object o, const SkillSummary *skill)
{
    put_text(o, "name", skill->item->name);
    put_count(o, "estimated_tokens", skill->file_tokens);
    put_count(o, "index_tokens", skill->item->tokens);
    put_count(o, "body_tokens", skill->item->asset->body_tokens);
    put_texts(o, "harnesses", skill->harnesses);
    put_texts(o, "duplicate_harnesses", skill->duplicated_in);
    put_flag(o, "oversized", skill->is_oversized);
    if (skill->uses.is_watched)
        put_count(o, "usage_count", skill->uses.uses);
    else
        put_value(o, "usage_count", value_null(o.arena));
    put_optional(o, "last_used", skill->uses.last ? moment_text(o.arena, skill->uses.last) : S(""));
}

const Value *skillporter_insights(Arena *arena, const Result *result)
{
    const InsightsResult *insights = result->insights;
    const Loadout *loadout = insights->loadout;
    Object o = skillporter_document(arena, "loadout_insights");
    put_text(o, "root", loadout->without_project ? loadout->context->home : loadout->root);
    put_text(o, "scope", loadout->without_project ? S("user") : S("project"));
    put_text(o, "token_measurement", S(SKILLPORTER_TOKEN_MEASUREMENT));
    put_flag(o, "usage_tracking_active", insights->has_usage);
    put_text(o, "usage_data_source", insights->has_usage ? S("session traces") : S("none"));
    put_count(o, "total_estimated_skill_tokens",
              insights->skill_list_tokens + insights->body_tokens);
    put_count(o, "always_loaded_skill_index_tokens", insights->skill_list_tokens);
    put_count(o, "total_instruction_tokens", insights->instruction_tokens);
    put_value(o, "instruction_overlap_percentage",
              value_new(arena, VALUE_FLOAT, tenths_text(arena, insights->overlap_tenths)));
    Object skills = put_object(o, "skills");
    Strs large = {0};
    FOR_EACH (skill, insights->skills) {
        put_skill(put_object(skills, masked_key(arena, skill->item->name)), skill);
        if (skill->is_oversized)
            PUSH(arena, large, skill->item->name);
    }
    put_value(o, "instruction_files", skillporter_instruction_files(arena, insights->instructions));
    put_texts(o, "large_skills", large);
    put_texts(o, "large_instruction_files", insights->large_instruction_files);
    put_texts(o, "unused_skills", insights->unused_skills);
    put_texts(o, "optimization_opportunities", skillporter_opportunities(arena, insights));
    return o.map;
}
