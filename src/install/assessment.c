#include "install/assessment.h"

#include "base/parallel.h"
#include "base/path.h"
#include "check/check.h"
#include "format/limits.h"
#include "install/document.h"
#include "resolve/authored.h"

#define STAGE "/staged"
#define ESCAPE_CHECK "skill-path-escape"

enum {
    ESCAPE_WEIGHT = 90,
    SCORE_LOW = 20,
    SCORE_MODERATE = 35,
    SCORE_MEDIUM = 50,
    SCORE_HIGH = 80
};

typedef struct {
    const char *pattern; // For a check's id
    Category category;
    Risk as_error, as_warning;
} Grade;

// The first row that matches counts. A check with none does not score.
static const Grade GRADES[] = {
    {ESCAPE_CHECK, CATEGORY_ESCAPE, RISK_CRITICAL, RISK_CRITICAL},
    {"broken-symlink", CATEGORY_ESCAPE, RISK_MEDIUM, RISK_MEDIUM},
    {"skill-embedded-secret", CATEGORY_SECRETS, RISK_HIGH, RISK_HIGH},
    {"injection-override", CATEGORY_INJECTION, RISK_CRITICAL, RISK_CRITICAL},
    {"injection-unicode", CATEGORY_INJECTION, RISK_HIGH, RISK_HIGH},
    {"injection-remote-fetch", CATEGORY_EXECUTION, RISK_HIGH, RISK_HIGH},
    {"injection-shell-dangerous", CATEGORY_EXECUTION, RISK_CRITICAL, RISK_MEDIUM},
    {"injection-mandatory-script", CATEGORY_EXECUTION, RISK_MEDIUM, RISK_MEDIUM},
    {"injection-encoded-blob", CATEGORY_EXECUTION, RISK_MEDIUM, RISK_MEDIUM},
    {"injection-shell-unreviewed", CATEGORY_EXECUTION, RISK_INFO, RISK_INFO},
    {"injection-credential-read", CATEGORY_EXFILTRATION, RISK_HIGH, RISK_MEDIUM},
    {"injection-egress", CATEGORY_EXFILTRATION, RISK_LOW, RISK_LOW},
    {"injection-*", CATEGORY_SUPPLY_CHAIN, RISK_HIGH, RISK_MEDIUM},
    {"skill-opaque-file", CATEGORY_SUPPLY_CHAIN, RISK_HIGH, RISK_MEDIUM},
    {"hook-*", CATEGORY_SUPPLY_CHAIN, RISK_HIGH, RISK_MEDIUM},
    {0},
};

static const Grade *grade_of(const Check *check)
{
    FOR_ROWS (grade, GRADES, pattern)
        if (name_matches(str(grade->pattern), str(check->id)))
            return grade;
    return NULL;
}

typedef struct {
    Arena *arena;
    Assessment *assessment;
    Str folder;
    Map hazards; // By check and file
} Assessor;

static void add_hazard(Assessor *a, Hazard hazard)
{
    Hazard *kept = OBTAIN(a->arena, &a->hazards,
                          fmt(a->arena, "{} {}", hazard.check->id, hazard.file), Hazard);
    if (!kept->check || hazard.risk > kept->risk)
        *kept = hazard;
}

Str issue_text(Arena *arena, const Finding *finding)
{
    return fmt(arena, "[{}] {}: {}", severity_name(finding->severity), finding->check->id,
               finding->message);
}

static void weigh_finding(Assessor *a, const Finding *finding)
{
    const Grade *grade = grade_of(finding->check);
    if (!grade) {
        PUSH(a->arena, a->assessment->other_issues, issue_text(a->arena, finding));
        if (finding->severity == SEVERITY_ERROR)
            PUSH(a->arena, a->assessment->spec_errors, LAST(a->assessment->other_issues));
        return;
    }
    Risk risk = finding->severity == SEVERITY_ERROR     ? grade->as_error
                : finding->severity == SEVERITY_WARNING ? grade->as_warning
                                                        : RISK_INFO;
    FOR_EACH (evidence, finding->evidence) {
        bool is_key = grade->category == CATEGORY_SECRETS && str_has(evidence.text, "private key");
        add_hazard(a, (Hazard){finding->check, is_key ? RISK_CRITICAL : risk, grade->category,
                               path_below(evidence.file, a->folder), evidence.line,
                               finding->message, str_skip(evidence.text, evidence.focus)});
    }
}

// `lint` asks where a link leads now. Here it must stay inside wherever the skill is put, so such
// links are judged from the tree, and are never shown to `lint` to follow.
static void weigh_irregular_file(Assessor *a, TreeFile file)
{
    Lead lead = file.kind == TREE_LINK
                    ? tree_follow(a->arena, &a->assessment->package->tree, file.path, NULL)
                    : LEADS_OUT;
    if (lead == LEADS_INSIDE)
        return;
    const Check *check =
        check_find(a->arena, lead == LEADS_OUT ? S(ESCAPE_CHECK) : S("broken-symlink"));
    Str message = file.kind != TREE_LINK ? S("it is a pipe, a socket or a device")
                  : lead == LEADS_OUT
                      ? fmt(a->arena, "it is a link to {}, outside the skill", file.bytes)
                      : fmt(a->arena, "it is a link to {}, which is not there", file.bytes);
    add_hazard(a,
               (Hazard){check, grade_of(check)->as_error, CATEGORY_ESCAPE, file.path, 0, message});
}

// A picture is no script, wherever it is; a file with no extension may be one.
static bool is_meant_to_run(TreeFile file)
{
    return classify_content(file.path, S("")) == CONTENT_SCRIPT ||
           (!str_has(path_name(file.path), ".") &&
            (file.is_executable || str_starts(file.path, "scripts/")));
}

static void survey_files(Assessor *a, const Loadout *part)
{
    Assessment *found = a->assessment;
    Map unfinished = {0};
    for (size_t i = 0; part && i < part->problems.len; i++)
        map_add(a->arena, &unfinished, path_below(part->problems.at[i].path, a->folder));
    FOR_EACH (file, found->package->tree.files) {
        bool is_missed = !found->skill || map_get(&unfinished, file.path);
        if (file.kind == TREE_UNREADABLE)
            PUSH(a->arena, found->unreadable, file.path);
        else if (file.kind != TREE_FILE)
            weigh_irregular_file(a, file);
        else if (is_missed)
            PUSH(a->arena,
                 *(file.bytes.len > MAX_TEXT_BYTES ? &found->truncated : &found->unreadable),
                 file.path);
        else if (classify_content(file.path, file.bytes) <= CONTENT_SCRIPT)
            found->files_scanned++;
        else if (is_meant_to_run(file))
            PUSH(a->arena, found->binary_scripts, file.path);
    }
}

static int worst_first(const void *left, const void *right)
{
    const Hazard *a = left;
    const Hazard *b = right;
    int order = ORDER(b->risk, a->risk);
    return order ? order : str_cmp(a->file, b->file);
}

static void add_up(Assessor *a)
{
    static const size_t weights[] = {[RISK_INFO] = 2,
                                     [RISK_LOW] = 5,
                                     [RISK_MEDIUM] = 15,
                                     [RISK_HIGH] = 35,
                                     [RISK_CRITICAL] = 55};
    Assessment *found = a->assessment;
    FOR_EACH (item, a->hazards.items) {
        const Hazard *hazard = item.value;
        bool is_escape = str_is(str(hazard->check->id), ESCAPE_CHECK);
        size_t weight = is_escape ? ESCAPE_WEIGHT : weights[hazard->risk];
        size_t *part = &found->by_category[hazard->category];
        *part = MIN(*part + weight, MAX_RISK_SCORE);
        found->score = MIN(found->score + weight, MAX_RISK_SCORE);
        found->has_escape |= is_escape;
        PUSH(a->arena, found->hazards, *hazard);
    }
    SORT(found->hazards, worst_first);
}

typedef struct {
    Context context;
    Assessment *assessments;
    Map parts; // Loadout, by folder
} Staging;

static void assess_one(Arena *arena, void *shared, size_t index)
{
    const Staging *staging = shared;
    Assessment *found = &staging->assessments[index];
    Assessor a = {arena, found, path_join(arena, S(STAGE), found->package->name)};
    const Loadout *staged = map_get(&staging->parts, a.folder);
    if (staged) {
        Context context = staging->context;
        context.arena = arena;
        context.cwd = a.folder;
        context.progress = (Progress){0};
        context.threads = 1;
        Loadout part = *staged;
        part.context = &context;
        part.root = a.folder;
        found->skill = part.skills.len ? part.skills.at[0] : NULL;
        Findings findings = run_checks(&part, &DEFAULT_CHECK_SETTINGS);
        FOR_EACH (finding, findings)
            weigh_finding(&a, finding);
    }
    survey_files(&a, staged);
    add_up(&a);
}

Assessment *assess(const Context *context, Packages packages)
{
    Arena *arena = context->arena;
    Overlay *overlay = NEW(arena, Overlay);
    Staging *staging = NEW(arena, Staging);
    *overlay = tree_overlay(S(STAGE));
    *staging = (Staging){*context, NEW_ARRAY(arena, Assessment, packages.len)};
    staging->context.overlay = overlay;
    staging->context.cwd = staging->context.system_root = S(STAGE);
    for (size_t i = 0; i < packages.len; i++) {
        staging->assessments[i].package = &packages.at[i];
        tree_mount(arena, overlay, path_join(arena, S(STAGE), packages.at[i].name),
                   &packages.at[i].tree);
    }
    Survey *survey = survey_new(&staging->context);
    FOR_EACH (package, packages)
        survey_add(survey, fmt(arena, STAGE "/{}/SKILL.md", package.name), TYPE_SKILL, false);
    const Loadout *whole = resolve_survey(survey, DEFAULT_CHECK_SETTINGS.body_tokens_warn);
    FOR_EACH (part, whole->parts)
        *map_slot(arena, &staging->parts, part->target->path) = (void *)part;
    parallel_for(context, "assessing", packages.len, assess_one, staging);
    return staging->assessments;
}

bool assessment_is_complete(const Assessment *a)
{
    return a->skill && !a->truncated.len && !a->unreadable.len && !a->binary_scripts.len;
}

static bool reaches(const Assessment *a, Risk risk)
{
    return a->hazards.len && a->hazards.at[0].risk >= risk;
}

Strs assessment_codes(Arena *arena, const Assessment *a, Risk least)
{
    Strs codes = {0};
    FOR_EACH (hazard, a->hazards)
        if (hazard.risk >= least)
            PUSH(arena, codes, str(hazard.check->id));
    return strs_unique(arena, codes);
}

bool assessment_passed(const Assessment *a)
{
    return !reaches(a, RISK_HIGH);
}

const char *assessment_level(const Assessment *a)
{
    return a->score <= SCORE_LOW        ? "LOW"
           : a->score <= SCORE_MODERATE ? "MODERATE"
           : a->score <= SCORE_MEDIUM   ? "MEDIUM"
           : a->score <= SCORE_HIGH     ? "HIGH"
                                        : "CRITICAL";
}

const char *assessment_posture(const Assessment *a)
{
    return reaches(a, RISK_CRITICAL) || a->score > SCORE_HIGH ? "CRITICAL_DETECTED_RISK"
           : reaches(a, RISK_HIGH) || a->score > SCORE_MEDIUM ? "HIGH_DETECTED_RISK"
           : !assessment_is_complete(a)                       ? "INCOMPLETE_ASSESSMENT"
           : a->hazards.len                                   ? "LOW_DETECTED_RISK"
                                                              : "NO_DETECTED_FINDINGS";
}

const char *assessment_recommendation(const Assessment *a)
{
    if (reaches(a, RISK_CRITICAL) || a->score > SCORE_MEDIUM)
        return "REJECT";
    return reaches(a, RISK_HIGH) || a->score > SCORE_LOW || !assessment_is_complete(a) ? "CAUTION"
                                                                                       : "APPROVE";
}

const char *category_name(Category category)
{
    static const char *const names[] = {"filesystem_escape", "secrets",
                                        "prompt_injection",  "code_execution",
                                        "data_exfiltration", "supply_chain"};
    return names[category];
}

Value *hazard_value(Arena *arena, const Hazard *hazard)
{
    Object o = object(arena);
    put_text(o, "severity", str(risk_name(hazard->risk)));
    put_text(o, "code", str(hazard->check->id));
    put_text(o, "category", str(category_name(hazard->category)));
    put_text(o, "file", hazard->file);
    put_count(o, "line", hazard->line);
    put_text(o, "message", hazard->message);
    put_text(o, "remediation", str(hazard->check->cure));
    return o.map;
}
