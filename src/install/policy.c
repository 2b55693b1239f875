// Holds a source, a list of agents or an assessed skill against each of the project's policies.
#include "install/policy.h"

#include "base/path.h"
#include "install/capabilities.h"

bool policy_require_usable(Installer *installer)
{
    FOR_EACH (policy, installer->project->policies)
        if (!installer_require_reach(installer, policy.file) ||
            !installer_check(installer, "use", policy.file, policy.error))
            return false;
    return true;
}

// The links before its first wildcard are resolved, as they are in a source.
static Str resolved_pattern(const Installer *installer, const SecurityPolicy *policy, Str pattern)
{
    Arena *arena = installer->arena;
    if (!is_one_of(str_at(pattern, 0), "./~"))
        return pattern;
    Str from = str_eat(&pattern, "~/") ? installer->context->home : path_parent(policy->file);
    size_t wildcard = str_span_not(pattern, "*?[");
    size_t fixed =
        wildcard == pattern.len ? wildcard : str_find_last(str_take(pattern, wildcard), '/') + 1;
    Str real = file_eventual_path(arena, ON_DISK, path_join(arena, from, str_take(pattern, fixed)));
    real = str_replace(arena, str_replace(arena, real, "[", S("\\[")), "*", S("\\*"));
    return path_join(arena, real, str_skip(pattern, fixed));
}

static Strs spellings(Arena *arena, const Origin *origin)
{
    Strs forms = {0};
    PUSH(arena, forms,
         origin_is_git(origin) || !origin->path.len ? origin->canonical : origin->path);
    if (origin_is_git(origin)) {
        Str bare = origin->url;
        str_eat_end(&bare, "/");
        str_eat_end(&bare, ".git");
        PUSH(arena, forms, origin->url);
        PUSH(arena, forms, bare);
        PUSH(arena, forms, fmt(arena, "{}.git", bare));
    }
    if (origin->repository.len) {
        PUSH(arena, forms, origin->repository);
        PUSH(arena, forms, fmt(arena, "{}/{}", origin->repository, origin->subpath));
    }
    return forms;
}

static bool any_matches(const Installer *installer, const SecurityPolicy *policy, Strs patterns,
                        Strs forms, bool in_any_case)
{
    FOR_EACH (written, patterns) {
        Str pattern = resolved_pattern(installer, policy, written);
        if (in_any_case)
            pattern = str_lower(installer->arena, pattern);
        Str whole = pattern;
        str_eat_end(&whole, "/*");
        FOR_EACH (form, forms) {
            if (in_any_case)
                form = str_lower(installer->arena, form);
            if (name_matches(pattern, form) || name_matches(whole, form))
                return true;
        }
    }
    return false;
}

#define VIOLATES(key, ...)                                                               \
    PUSH(installer->arena, *violations,                                                  \
         fmt(installer->arena, "{} ({} in {})", fmt(installer->arena, __VA_ARGS__), key, \
             path_name(policy.file)))

void policy_judge_origin(Installer *installer, const Origin *origin, Strs *violations)
{
    Strs forms = spellings(installer->arena, origin);
    FOR_EACH (policy, installer->project->policies) {
        if (any_matches(installer, &policy, policy.restricted_sources, forms, true))
            VIOLATES("restricted_sources", "the source {} is restricted", origin->canonical);
        else if (policy.approved_sources.len &&
                 !any_matches(installer, &policy, policy.approved_sources, forms, false))
            VIOLATES("approved_sources", "the source {} is not approved", origin->canonical);
    }
}

void policy_judge_harnesses(Installer *installer, Strs ids, Strs *violations)
{
    FOR_EACH (policy, installer->project->policies) {
        Strs allowed = scope_expand_harnesses(installer->scope, policy.allowed_harnesses);
        FOR_EACH (id, ids)
            if (allowed.len && !strs_have(allowed, id))
                VIOLATES("allowed_harnesses", "the harness {} is not allowed", id);
    }
}

static void judge_capabilities(Installer *installer, SecurityPolicy policy,
                               const Assessment *assessment, Strs *violations)
{
    Str name = assessment->package->name;
    Capabilities c = capabilities_of(installer->arena, assessment);
    FOR_EACH (capability, c.inferred)
        if (strs_have(policy.banned_capabilities, capability))
            VIOLATES("banned_capabilities", "{} uses {}, at {}", name, capability,
                     ((const Strs *)map_get(&c.evidence, capability))->at[0]);
    if (policy.requires_declared_capabilities && !c.has_declaration)
        VIOLATES("require_declared_capabilities", "{} declares no capabilities", name);
    else if (policy.requires_declared_capabilities && c.undeclared.len)
        VIOLATES("require_declared_capabilities", "{} does not declare {}", name,
                 strs_join(installer->arena, c.undeclared, ", "));
}

void policy_judge_skill(Installer *installer, const Assessment *assessment, Strs *violations)
{
    const Package *package = assessment->package;
    Str name = package->name;
    if (!package->lacks_source)
        policy_judge_origin(installer, &package->origin, violations);
    FOR_EACH (policy, installer->project->policies) {
        Strs codes = assessment_codes(installer->arena, assessment, policy.limit.severity);
        if (codes.len)
            VIOLATES("block_severity", "{} has findings of {} or worse: {}", name,
                     risk_name(policy.limit.severity), strs_join(installer->arena, codes, ", "));
        if (assessment->score > policy.limit.score)
            VIOLATES("max_risk_score", "{} has a risk of {}, over {}", name, assessment->score,
                     policy.limit.score);
        if (package->lacks_source && (policy.approved_sources.len || policy.restricted_sources.len))
            VIOLATES(policy.approved_sources.len ? "approved_sources" : "restricted_sources",
                     "the pack gives no source for {}", name);
        if (policy.requires_pinned_refs && origin_is_git(&package->origin) && !package->is_pinned)
            VIOLATES("require_pinned_refs", "{} is not pinned to a commit or a tag", name);
        if (policy.banned_capabilities.len || policy.requires_declared_capabilities)
            judge_capabilities(installer, policy, assessment, violations);
    }
}

bool policy_admits(const Installer *installer, const Origin *origin)
{
    Installer trial = *installer;
    Strs violations = {0};
    policy_judge_origin(&trial, origin, &violations);
    return !violations.len && origin_require_allowed(&trial, origin);
}
