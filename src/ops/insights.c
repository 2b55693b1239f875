#include "format/tokens.h"
#include "insight/instructions.h"
#include "ops/insight.h"

enum { LARGE_INSTRUCTIONS = 2500, NOTABLE_OVERLAP_TENTHS = 250, MOST_NAMED = 10 };

typedef struct {
    const Item *item; // The first that is in use
    Strs harnesses, duplicated_in;
} Reach;

typedef struct {
    Arena *arena;
    const Result *result;
    Map reaches; // By name
    UseCounts uses;
    Strs large, unused, advice;
    size_t index_tokens, body_tokens;
} Survey;

static Strs gather_reaches(Survey *s)
{
    Strs names = {0};
    FOR_EACH (agent, s->result->loadout->agents) {
        Map seen = {0};
        FOR_EACH (item, agent->skills) {
            if (item->kind != ITEM_SKILL || item->status.state > STATE_SHADOWED)
                continue;
            Reach *reach = OBTAIN(s->arena, &s->reaches, item->name, Reach);
            if (!reach->item)
                PUSH(s->arena, names, item->name);
            reach->item = reach->item && item_is_effective(reach->item) ? reach->item : item;
            Strs *list =
                map_add(s->arena, &seen, item->name) ? &reach->harnesses : &reach->duplicated_in;
            PUSH(s->arena, *list, str(agent->harness->id));
        }
    }
    return strs_sorted(s->arena, names);
}

static void put_usage(Survey *s, Object o, const Reach *reach)
{
    UseCount total = {0};
    bool is_watched = false;
    FOR_EACH (harness, reach->harnesses) {
        UseCount count = use_count(&s->uses, harness, false, reach->item->name);
        total = (UseCount){total.uses + count.uses, MAX(total.last, count.last)};
        is_watched |= count.is_watched;
    }
    put(o, "usage_count", is_watched ? value_count(s->arena, total.uses) : value_null(s->arena));
    put_optional(o, "last_used", total.last ? moment_text(s->arena, total.last) : S(""));
    if (is_watched && !total.uses)
        PUSH(s->arena, s->unused, reach->item->name);
}

static void put_skill(Survey *s, Object o, const Reach *reach)
{
    const Item *item = reach->item;
    size_t body = item->asset->body_tokens;
    size_t budget = s->result->loadout->project->settings.body_tokens_warn;
    Strs duplicated_in = strs_unique(s->arena, reach->duplicated_in);
    put_text(o, "name", item->name);
    put_count(o, "estimated_tokens", count_tokens(item->asset->document.text));
    put_count(o, "index_tokens", item->tokens);
    put_count(o, "body_tokens", body);
    put_texts(o, "harnesses", strs_sorted(s->arena, reach->harnesses));
    put_texts(o, "duplicate_harnesses", duplicated_in);
    put_flag(o, "oversized", body > budget);
    put_usage(s, o, reach);
    s->index_tokens += item->tokens;
    s->body_tokens += body;
    if (body > budget) {
        PUSH(s->arena, s->large, item->name);
        PUSH(s->arena, s->advice,
             fmt(s->arena,
                 "The body of '{}' is about {n} tokens: move some of it into bundled files, which "
                 "are read on demand.",
                 item->name, body));
    }
    if (duplicated_in.len)
        PUSH(s->arena, s->advice,
             fmt(s->arena, "'{}' has duplicate copies for {}: keep one.", item->name,
                 strs_sentence(s->arena, duplicated_in, MOST_NAMED)));
}

// Returns the large files.
static Strs put_instruction_totals(Survey *s, Object o, const InstructionSet *set)
{
    Strs large = {0};
    size_t tokens = 0;
    FOR_EACH (file, set->files) {
        tokens += file->tokens;
        if (file->tokens <= LARGE_INSTRUCTIONS)
            continue;
        PUSH(s->arena, large, file->path);
        PUSH(s->arena, s->advice,
             fmt(s->arena, "{} is about {n} tokens: move what is seldom needed into a skill.",
                 file->path, file->tokens));
    }
    size_t overlap = overlap_tenths(s->arena, set);
    if (overlap >= NOTABLE_OVERLAP_TENTHS && set->files.len > 1)
        PUSH(s->arena, s->advice,
             fmt(s->arena,
                 "The instruction files overlap by {}%: 'loadout instructions' shows what they "
                 "could share.",
                 percentage(s->arena, overlap)->text));
    put_count(o, "total_instruction_tokens", tokens);
    put(o, "instruction_overlap_percentage", percentage(s->arena, overlap));
    return large;
}

static Result insights(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_INSIGHTS};
    Request scope = {.root = request->root, .global = request->global, .no_home = !request->global};
    if (!load_loadout(context, &scope, (ResolveOptions){0}, &result))
        return result;
    Survey s = {context->arena, &result,
                .uses = request->usage && !request->no_home ? count_uses(result.loadout)
                                                            : (UseCounts){0}};
    Object skills = object(s.arena);
    Strs names = gather_reaches(&s);
    FOR_EACH (name, names)
        put_skill(&s, put_object(skills, str_c(s.arena, mask_secrets(s.arena, name))),
                  map_get(&s.reaches, name));
    if (s.unused.len)
        PUSH(s.arena, s.advice,
             fmt(s.arena,
                 "The traces show no use of {}: 'loadout audit --unused' says which can go.",
                 strs_sentence(s.arena, s.unused, MOST_NAMED)));
    InstructionSet set = request->global
                             ? (InstructionSet){0}
                             : find_instruction_documents(context, result.loadout->root);
    Object o = open_document(s.arena, request, &result, "loadout_insights");
    put_text(o, "root", request->global ? context->home : result.loadout->root);
    put_text(o, "scope", request->global ? S("user") : S("project"));
    put_text(o, "token_measurement", S(TOKEN_MEASUREMENT));
    put_flag(o, "usage_tracking_active", s.uses.watched.items.len);
    put_text(o, "usage_data_source", s.uses.watched.items.len ? S("session traces") : S("none"));
    put_count(o, "total_estimated_skill_tokens", s.index_tokens + s.body_tokens);
    put_count(o, "always_loaded_skill_index_tokens", s.index_tokens);
    Strs large_files = put_instruction_totals(&s, o, &set);
    put(o, "skills", skills.map);
    put(o, "instruction_files", describe_instruction_documents(s.arena, &set));
    put_texts(o, "large_skills", s.large);
    put_texts(o, "large_instruction_files", large_files);
    put_texts(o, "unused_skills", s.unused);
    put_texts(o, "optimization_opportunities", s.advice);
    return result;
}

const Operation INSIGHTS_OPERATION = {
    .name = "insights",
    .purpose = TO_UNDERSTAND,
    .summary = "Say what in this project is worth trimming",
    .description = "Totals the project's skills and instruction files across agents, and names "
                   "those that are large, duplicated or, with --usage, unused.",
    .options = OPTIONS(USAGE_OPTION, INSIGHT_OPTIONS, GLOBAL_OPTION),
    .examples = "loadout insights --usage",
    .error_code = EXIT_USAGE,
    .run = insights,
};
