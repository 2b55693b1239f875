#include "ops/job.h"

static Strs files_under(Arena *arena, const Tree *tree, const char *folder)
{
    Strs paths = {0};
    FOR_EACH (file, tree->files)
        if (str_starts(file.path, folder))
            PUSH(arena, paths, file.path);
    return paths;
}

static Strs formats_in(Arena *arena, const Tree *tree)
{
    static const char *const formats[][2] = {{"agent-skills-v1", "SKILL.md"},
                                             {"agents-md", "AGENTS.md"},
                                             {"claude-md", "CLAUDE.md"},
                                             {"aider-conventions", "CONVENTIONS.md"}};
    Strs found = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (tree_file(tree, str(formats[i][1])))
            PUSH(arena, found, fmt(arena, "{} ({})", formats[i][0], formats[i][1]));
    return found;
}

static void put_skill(Object o, const Assessment *found)
{
    const Package *package = found->package;
    put_text(o, "name", package->name);
    put_text(o, "description", package->description);
    put_texts(o, "formats", formats_in(o.arena, &package->tree));
    put_texts(o, "scripts", files_under(o.arena, &package->tree, "scripts/"));
    put_texts(o, "references", files_under(o.arena, &package->tree, "references/"));
    put_count(o, "risk_score", found->score);
    put_text(o, "posture", str(assessment_posture(found)));
    put_text(o, "recommendation", str(assessment_recommendation(found)));
    put_text(o, "tree_hash", package->tree.hash);
    put_texts(o, "finding_codes", assessment_codes(o.arena, found, RISK_INFO));
}

static int by_name(const void *a, const void *b)
{
    return str_cmp(((const Package *)a)->name, ((const Package *)b)->name);
}

static Result inspect(const Context *context, const Request *request)
{
    Job job;
    Origin origin;
    Packages packages;
    if (!job_open(&job, context, request, "inspect") || !job_fetch(&job, &origin, &packages))
        return job_end(&job);
    put_text(job.document, "source", origin.canonical);
    put_text(job.document, "kind", str(origin_kind_name(origin.kind)));
    put_optional(job.document, "resolved_commit", job.commit);
    Value *skills = put_list(job.document, "skills");
    SORT(packages, by_name);
    const Assessment *assessments = assess(context, packages);
    for (size_t i = 0; i < packages.len; i++)
        put_skill(add_object(context->arena, skills), &assessments[i]);
    // The JSON has each skill's finding_codes instead.
    Value *hazards = request->json ? NULL : put_list(job.document, "security_findings");
    for (size_t i = 0; hazards && i < packages.len; i++)
        add_hazards(&job, hazards, packages.at[i].name, &assessments[i]);
    return job_end(&job);
}

const Operation INSPECT_OPERATION = {
    .name = "inspect",
    .purpose = TO_INSTALL,
    .summary = "Show the skills in a source, and how risky each looks",
    .description = "It takes the sources that 'add' does, and installs nothing.",
    .arguments = "SOURCE",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(SKILLS_OPTION, REF_OPTION, VERBOSE_OPTION, ROOT_OPTION, JSON_OPTION),
    .examples = "loadout inspect anthropics/skills\n"
                "loadout inspect downloaded.zip --verbose",
    .exit_codes = "0 done, whatever the risk; 2 an error",
    .run = inspect,
};
