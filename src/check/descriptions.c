// Descriptions that give a model too little to choose by. Both checks are English heuristics.
#include "base/memo.h"
#include "base/parallel.h"
#include "base/utf8.h"
#include "check/checker.h"
#include "check/words.h"

static bool is_mostly_latin(Str text)
{
    enum { LAST_LATIN = 0x24F, FIRST_CJK = 0x2E80 };
    size_t latin = 0;
    size_t other = 0;
    for (Rune rune; utf8_next(&text, &rune);) {
        // One Han or Hangul character says as much as a short English word.
        size_t weight = rune.code >= FIRST_CJK ? 3 : 1;
        if (!rune_is_letter(rune.code))
            continue;
        if (rune.code <= LAST_LATIN)
            latin += weight;
        else
            other += weight;
    }
    return latin >= other;
}

typedef struct {
    Map stop_words, filler;
    size_t fewest_words;
} Lexicon;

typedef bool DescriptionTest(Arena *arena, const Lexicon *lexicon, Str description);

typedef struct {
    const Checker *c;
    Lexicon lexicon;
    DescriptionTest *fails;
    Skills skills;
    bool *failed; // For each skill
} DescriptionJob;

static bool is_cue(Str word, Str next)
{
    if (str_in(word, "when whenever if unless before after during while once until upon anytime "
                     "wherever prior proactively invocation") ||
        str_has(word, "trigger") || str_has(word, "invok") || str_starts(word, "activat"))
        return true;
    if (str_is(word, "for"))
        return str_in(next,
                      "questions requests tasks any anything users people anyone cases situations");
    if (str_in(word, "use used useful"))
        return str_in(next, "for to this it on in with only whenever");
    return str_in(word, "apply applies ideal best suitable reach") && str_in(next, "for to this");
}

bool lacks_trigger(Arena *arena, Str description)
{
    Strs words = words_of(arena, description);
    FOR_EACH (word, words)
        if (is_cue(word, word_index + 1 < words.len ? words.at[word_index + 1] : S("")))
            return false;
    return (!words.len || !str_is(words.at[0], "for")) && is_mostly_latin(description);
}

static bool lacks_activation(Arena *arena, const Lexicon *lexicon, Str description)
{
    (void)lexicon;
    return lacks_trigger(arena, description);
}

static bool is_generic(Arena *arena, const Lexicon *lexicon, Str description)
{
    Map distinct = {0};
    Strs words = words_of(arena, description);
    FOR_EACH (word, words)
        if (distinct.items.len < lexicon->fewest_words && !map_get(&lexicon->stop_words, word) &&
            !map_get(&lexicon->filler, word))
            map_add(arena, &distinct, word);
    return distinct.items.len < lexicon->fewest_words;
}

static void test_description(Arena *arena, void *shared, size_t index)
{
    const DescriptionJob *job = shared;
    const Asset *skill = job->skills.at[index];
    Memo memo = MEMO(job->c->loadout->context->overlay, skill->path, job->c->check->id, arena,
                     &job->failed[index]);
    memo.variant = job->lexicon.fewest_words;
    if (!is_routed_by_description(skill) || memo_recall(memo))
        return;
    Arena scratch = {0};
    job->failed[index] = job->fails(&scratch, &job->lexicon, skill->description) &&
                         is_mostly_latin(skill->description);
    memo_keep(memo);
    arena_free(&scratch);
}

// One finding covers every skill that fails the test.
static void report_all(Checker *c, DescriptionTest *fails, const char *fault, const char *cure)
{
    Lexicon lexicon = {
        .fewest_words = c->settings->generic_min_distinct_tokens,
        .stop_words = stop_words(c->arena),
        .filler = word_set(
            c->arena,
            "help helps helping helper helpful task tasks tool tools manage manages managing "
            "various general generic thing things stuff handle handles assist assists "
            "assistant utility utilities misc miscellaneous many different useful work works"),
    };
    DescriptionJob job = {.c = c,
                          .lexicon = lexicon,
                          .fails = fails,
                          .skills = c->active_anywhere,
                          .failed = NEW_ARRAY(c->arena, bool, c->active_anywhere.len)};
    parallel_for(c->loadout->context, NULL, c->active_anywhere.len, test_description, &job);
    Finding *f = NULL;
    Strs texts = {0};
    FOR_EACH (skill, c->active_anywhere) {
        if (!job.failed[skill_index])
            continue;
        if (!f)
            f = finding_new(c, S(""));
        finding_add_skill(c, f, skill);
        finding_cite(c, f, skill->path, asset_key_line(skill, "description"),
                     utf8_one_line(c->arena, skill->description));
        finding_add_asset_fix(c, f, skill, fix_advice(str(cure)));
        PUSH(c->arena, texts, name_and_description(c->arena, skill));
    }
    if (!f)
        return;
    f->message = fmt(c->arena, "{n} description{s} {} {}: {}", texts.len,
                     texts.len == 1 ? "does" : "do", fault, checker_skill_names(c, f->skills));
    f->widening = WIDEN_BY_NAMES;
    fingerprint_texts(c, f, texts, S(""));
}

static void missing_activation(Checker *c)
{
    report_all(c, lacks_activation, "not say when to use the skill",
               "Open each description with a condition, such as: Use when the user asks to ...");
}

static void generic_description(Checker *c)
{
    report_all(c, is_generic, "not have words to choose by",
               "Name the inputs, outputs or domain in each description");
}

const Check DESCRIPTION_CHECKS[] = {
    {.id = "missing-activation",
     .severity = SEVERITY_WARNING,
     .summary = "A description does not say when to use the skill",
     .cause = "It has no cue such as 'when', 'before', 'use for' or 'trigger', so the model has to "
              "guess. Skills that only a person can call are exempt.",
     .cure = "Open the description with a condition.",
     .run = missing_activation},
    {.id = "generic-description",
     .severity = SEVERITY_WARNING,
     .summary = "A description is too vague to choose by",
     .cause = "Without stop words and filler such as 'help' and 'tasks', it has fewer distinct "
              "words than [thresholds] generic_min_distinct_tokens.",
     .cure = "Name the skill's inputs, outputs or domain.",
     .run = generic_description},
    {0},
};
