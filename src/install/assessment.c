// Mounts the packages in an overlay, runs the checks of `lint` on each, and weighs the findings
// that are about some harm. Each check is listed once for each file, and weighs once.
#include "install/assessment.h"

#include "base/parallel.h"
#include "base/path.h"
#include "check/check.h"
#include "format/limits.h"
#include "resolve/authored.h"

#define STAGE "/staged"

enum {
    MOST_NAMED = 5,
    ESCAPE_WEIGHT = 90,
    SCORE_LOW = 20,
    SCORE_MODERATE = 35,
    SCORE_MEDIUM = 50,
    SCORE_HIGH = 80
};

typedef struct {
    Category category;
    Risk as_error, as_warning;
} Grade;

#define GRADE(kind, error, warning)                                      \
    {                                                                    \
        .category = (kind), .as_error = (error), .as_warning = (warning) \
    }

static const Grade GRADES[HARM_COUNT] = {
    [HARM_PATH_ESCAPE] = GRADE(CATEGORY_ESCAPE, RISK_CRITICAL, RISK_CRITICAL),
    [HARM_BROKEN_LINK] = GRADE(CATEGORY_ESCAPE, RISK_MEDIUM, RISK_MEDIUM),
    [HARM_SECRET] = GRADE(CATEGORY_SECRETS, RISK_HIGH, RISK_HIGH),
    [HARM_OVERRIDE] = GRADE(CATEGORY_INJECTION, RISK_CRITICAL, RISK_CRITICAL),
    [HARM_HIDDEN_TEXT] = GRADE(CATEGORY_INJECTION, RISK_HIGH, RISK_HIGH),
    [HARM_REMOTE_FETCH] = GRADE(CATEGORY_EXECUTION, RISK_HIGH, RISK_HIGH),
    [HARM_DANGEROUS_COMMAND] = GRADE(CATEGORY_EXECUTION, RISK_CRITICAL, RISK_MEDIUM),
    [HARM_MANDATORY_SCRIPT] = GRADE(CATEGORY_EXECUTION, RISK_MEDIUM, RISK_MEDIUM),
    [HARM_ENCODED_BLOB] = GRADE(CATEGORY_EXECUTION, RISK_MEDIUM, RISK_MEDIUM),
    [HARM_UNREVIEWED_COMMAND] = GRADE(CATEGORY_EXECUTION, RISK_INFO, RISK_INFO),
    [HARM_CREDENTIAL_READ] = GRADE(CATEGORY_EXFILTRATION, RISK_HIGH, RISK_MEDIUM),
    [HARM_EXFILTRATION] = GRADE(CATEGORY_EXFILTRATION, RISK_HIGH, RISK_HIGH),
    [HARM_PERSISTENCE] = GRADE(CATEGORY_EXECUTION, RISK_MEDIUM, RISK_MEDIUM),
    [HARM_EGRESS] = GRADE(CATEGORY_EXFILTRATION, RISK_LOW, RISK_LOW),
    [HARM_OPAQUE_FILE] = GRADE(CATEGORY_SUPPLY_CHAIN, RISK_HIGH, RISK_MEDIUM),
    [HARM_UNREVIEWED_HOOK] = GRADE(CATEGORY_SUPPLY_CHAIN, RISK_HIGH, RISK_MEDIUM),
};

typedef struct {
    Arena *arena;
    Assessment *assessment;
    Str folder;
    Map findings; // By check and file
} Assessor;

static void add_risk(Assessor *a, RiskFinding finding)
{
    RiskFinding *kept =
        OBTAIN(a->arena, &a->findings, fmt(a->arena, "{} {}", finding.check->id, finding.file),
               RiskFinding);
    if (!kept->check || finding.risk > kept->risk)
        *kept = finding;
}

Str issue_text(Arena *arena, const Finding *finding)
{
    return fmt(arena, "[{}] {}: {}", severity_name(finding->severity), finding->check->id,
               finding->message);
}

static Risk risk_of(const Finding *finding, Evidence evidence)
{
    const Grade *grade = &GRADES[finding->check->harm];
    if (evidence.is_private_key)
        return RISK_CRITICAL;
    switch (finding->severity) {
    case SEVERITY_ERROR:
        return grade->as_error;
    case SEVERITY_WARNING:
        return grade->as_warning;
    default:
        return RISK_INFO;
    }
}

static void weigh_finding(Assessor *a, const Finding *finding)
{
    if (finding->check->harm == HARM_NONE) {
        PUSH(a->arena, a->assessment->other_issues, issue_text(a->arena, finding));
        if (finding->severity == SEVERITY_ERROR)
            PUSH(a->arena, a->assessment->spec_errors, LAST(a->assessment->other_issues));
        return;
    }
    FOR_EACH (evidence, finding->evidence)
        add_risk(a, (RiskFinding){.check = finding->check,
                                  .risk = risk_of(finding, evidence),
                                  .category = GRADES[finding->check->harm].category,
                                  .file = path_below(evidence.file, a->folder),
                                  .line = evidence.line,
                                  .message = finding->message,
                                  .quote = str_skip(evidence.text, evidence.focus)});
}

// `lint` asks where a link leads now. Here it must stay inside wherever the skill is put, so such
// links are judged from the tree, and are never shown to `lint` to follow.
static void weigh_irregular_file(Assessor *a, TreeFile file)
{
    Harm harm = HARM_PATH_ESCAPE;
    Str message = S("it is a pipe, a socket or a device");
    if (file.kind == TREE_LINK) {
        switch (tree_follow(a->arena, &a->assessment->package->tree, file.path, NULL)) {
        case LEADS_INSIDE:
            return;
        case LEADS_OUT:
            message = fmt(a->arena, "it is a link to {}, outside the skill", file.bytes);
            break;
        case LEADS_NOWHERE:
            harm = HARM_BROKEN_LINK;
            message = fmt(a->arena, "it is a link to {}, which is not there", file.bytes);
            break;
        }
    }
    add_risk(a, (RiskFinding){.check = check_for_harm(a->arena, harm),
                              .risk = GRADES[harm].as_error,
                              .category = CATEGORY_ESCAPE,
                              .file = file.path,
                              .message = message});
}

// A picture is no script, wherever it is; a file with no extension may be one.
static bool is_meant_to_run(TreeFile file)
{
    return classify_content(file.path, S("")) == CONTENT_SCRIPT ||
           (!str_has(path_name(file.path), ".") &&
            (file.is_executable || str_starts(file.path, "scripts/")));
}

static bool is_script(TreeFile file)
{
    return str_starts(file.path, "scripts/") ||
           (file.kind == TREE_FILE && classify_content(file.path, file.bytes) == CONTENT_SCRIPT) ||
           (file.kind == TREE_FILE && is_meant_to_run(file));
}

static void survey_files(Assessor *a, const Loadout *part)
{
    Assessment *found = a->assessment;
    Map unfinished = {0};
    for (size_t i = 0; part && i < part->problems.len; i++)
        map_add(a->arena, &unfinished, path_below(part->problems.at[i].path, a->folder));
    FOR_EACH (file, found->package->tree.files) {
        bool is_missed = !found->skill || map_get(&unfinished, file.path);
        if (is_script(file))
            PUSH(a->arena, found->scripts, file.path);
        if (file.kind == TREE_UNREADABLE)
            PUSH(a->arena, found->unreadable, file.path);
        else if (file.kind != TREE_FILE)
            weigh_irregular_file(a, file);
        else if (is_missed && file.bytes.len > MAX_TEXT_BYTES)
            PUSH(a->arena, found->truncated, file.path);
        else if (is_missed)
            PUSH(a->arena, found->unreadable, file.path);
        else if (content_is_read(classify_content(file.path, file.bytes)))
            found->files_scanned++;
        else if (is_meant_to_run(file))
            PUSH(a->arena, found->binary_scripts, file.path);
    }
}

static int worst_first(const void *left, const void *right)
{
    const RiskFinding *a = left;
    const RiskFinding *b = right;
    int order = ORDER(b->risk, a->risk);
    return order ? order : str_cmp(a->file, b->file);
}

// Ten scripts that use the network are no worse than one, so a check weighs only where it is worst.
static void add_up(Assessor *a)
{
    static const size_t weights[] = {[RISK_INFO] = 2,
                                     [RISK_LOW] = 5,
                                     [RISK_MEDIUM] = 15,
                                     [RISK_HIGH] = 35,
                                     [RISK_CRITICAL] = 55};
    Assessment *found = a->assessment;
    FOR_EACH (item, a->findings.items)
        PUSH(a->arena, found->findings, *(const RiskFinding *)item.value);
    SORT(found->findings, worst_first);
    Map weighed = {0};
    FOR_EACH (finding, found->findings) {
        if (!map_add(a->arena, &weighed, str(finding.check->id)))
            continue;
        bool is_escape = finding.check->harm == HARM_PATH_ESCAPE;
        size_t weight = is_escape ? ESCAPE_WEIGHT : weights[finding.risk];
        size_t *part = &found->by_category[finding.category];
        *part = MIN(*part + weight, MAX_RISK_SCORE);
        found->score = MIN(found->score + weight, MAX_RISK_SCORE);
        found->has_escape |= is_escape;
    }
}

Assessment assess_findings(Arena *arena, Findings findings, Str folder)
{
    Assessment found = {0};
    Assessor a = {.arena = arena, .assessment = &found, .folder = folder};
    FOR_EACH (finding, findings)
        weigh_finding(&a, finding);
    add_up(&a);
    return found;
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
    Assessor a = {.arena = arena,
                  .assessment = found,
                  .folder = path_join(arena, S(STAGE), found->package->name)};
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
        Findings findings = run_checks(&part, &DEFAULT_SETTINGS);
        FOR_EACH (finding, findings)
            weigh_finding(&a, finding);
    }
    survey_files(&a, staged);
    add_up(&a);
}

Assessment *assess_packages(const Context *context, Packages packages)
{
    Arena *arena = context->arena;
    Overlay *overlay = NEW(arena, Overlay);
    Staging *staging = NEW(arena, Staging);
    *overlay = tree_overlay(S(STAGE));
    *staging =
        (Staging){.context = *context, .assessments = NEW_ARRAY(arena, Assessment, packages.len)};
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
    const Loadout *whole = resolve_survey(survey, DEFAULT_SETTINGS.body_tokens_warn);
    FOR_EACH (part, whole->parts)
        *map_slot(arena, &staging->parts, part->target->path) = (void *)part;
    parallel_for(context, "assessing", packages.len, assess_one, staging);
    return staging->assessments;
}

bool assessment_is_complete(const Assessment *a)
{
    return (a->skill || !a->package) && !a->truncated.len && !a->unreadable.len &&
           !a->binary_scripts.len;
}

Strs assessment_unscanned(Arena *arena, const Assessment *a)
{
    return ids_united(arena, a->truncated, ids_united(arena, a->unreadable, a->binary_scripts));
}

static bool reaches(const Assessment *a, Risk risk)
{
    return a->findings.len && a->findings.at[0].risk >= risk;
}

Strs assessment_codes(Arena *arena, const Assessment *a, Risk least)
{
    Strs codes = {0};
    FOR_EACH (finding, a->findings)
        if (finding.risk >= least)
            PUSH(arena, codes, str(finding.check->id));
    return strs_unique(arena, codes);
}

Strs assessment_obstacles(Arena *arena, const Assessment *a, RiskLimit limit)
{
    bool is_over = a->score > limit.score;
    Strs reasons = assessment_codes(arena, a, is_over ? RISK_INFO : limit.severity);
    if (is_over)
        PUSH(arena, reasons, fmt(arena, "over the limit of {}", limit.score));
    if (!assessment_is_complete(a))
        PUSH(arena, reasons,
             fmt(arena, "incomplete scan of {}",
                 strs_sentence(arena, assessment_unscanned(arena, a), MOST_NAMED)));
    return reasons;
}

bool assessment_passed(const Assessment *a)
{
    return !reaches(a, RISK_HIGH);
}

const char *assessment_level(const Assessment *a)
{
    if (a->score <= SCORE_LOW)
        return "LOW";
    if (a->score <= SCORE_MODERATE)
        return "MODERATE";
    if (a->score <= SCORE_MEDIUM)
        return "MEDIUM";
    return a->score <= SCORE_HIGH ? "HIGH" : "CRITICAL";
}

const char *assessment_posture(const Assessment *a)
{
    if (reaches(a, RISK_CRITICAL) || a->score > SCORE_HIGH)
        return "CRITICAL_DETECTED_RISK";
    if (reaches(a, RISK_HIGH) || a->score > SCORE_MEDIUM)
        return "HIGH_DETECTED_RISK";
    if (!assessment_is_complete(a))
        return "INCOMPLETE_ASSESSMENT";
    return a->findings.len ? "LOW_DETECTED_RISK" : "NO_DETECTED_FINDINGS";
}

Recommendation assessment_recommendation(const Assessment *a)
{
    if (reaches(a, RISK_CRITICAL) || a->score > SCORE_MEDIUM)
        return RECOMMEND_REJECT;
    if (reaches(a, RISK_HIGH) || a->score > SCORE_LOW || !assessment_is_complete(a))
        return RECOMMEND_CAUTION;
    return RECOMMEND_APPROVE;
}

const char *recommendation_name(Recommendation recommendation)
{
    static const char *const names[] = {[RECOMMEND_APPROVE] = "APPROVE",
                                        [RECOMMEND_CAUTION] = "CAUTION",
                                        [RECOMMEND_REJECT] = "REJECT"};
    return names[recommendation];
}
