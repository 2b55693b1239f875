#include "install/policy.h"

#include "base/path.h"
#include "format/limits.h"
#include "install/capabilities.h"
#include "install/targets.h"
#include "project/fields.h"

static Error read_switch(Arena *arena, const Value *root, const char *key, bool *is_on)
{
    const Value *value = value_get(root, key);
    *is_on = value_is_true(value);
    if (value && value->kind != VALUE_BOOL)
        return (Error){fmt(arena, "'{}' must be true or false", key), value->line};
    return (Error){0};
}

static Error read_capabilities(Arena *arena, const Value *root, const char *key, Strs *names)
{
    Strs words = {0};
    Error error = read_list(arena, root, key, &words);
    FOR_EACH (word, words) {
        PUSH(arena, *names, capability_find(arena, word));
        if (!LAST(*names).len)
            return (Error){fmt(arena, "'{}' has an unknown capability '{}'", key, word),
                           value_get(root, key)->line};
    }
    return error;
}

static Error parse_policy(Arena *arena, Str bytes, SecurityPolicy *p)
{
    const Value *root = NULL;
    Error error = parse_yaml_or_json(arena, bytes, &root);
    TRY(error, check_keys(arena, root,
                          "block_severity max_risk_score approved_sources restricted_sources "
                          "require_pinned_refs allowed_harnesses banned_capabilities "
                          "require_declared_capabilities"));
    TRY(error, risk_limit_read(root, &p->limit));
    TRY(error, read_list(arena, root, "approved_sources", &p->approved_sources));
    TRY(error, read_list(arena, root, "restricted_sources", &p->restricted_sources));
    TRY(error, read_harness_list(arena, root, "allowed_harnesses", &p->allowed_harnesses));
    TRY(error, read_capabilities(arena, root, "banned_capabilities", &p->banned_capabilities));
    TRY(error, read_switch(arena, root, "require_pinned_refs", &p->requires_pinned_refs));
    return TRY(error, read_switch(arena, root, "require_declared_capabilities",
                                  &p->requires_declared_capabilities));
}

static bool read_policy(Site *site, Str path, SecurityPolicies *policies)
{
    const Overlay *overlay = site->disk;
    FileContent file = file_read(site->arena, overlay, path, MAX_CONFIG_BYTES);
    // A link that leads nowhere, or out of reach, must not pass for no policy.
    if (file.missing && !file_is_link(ON_DISK, path))
        return true;
    PUSH(site->arena, *policies, (SecurityPolicy){path, DEFAULT_RISK_LIMIT});
    return site_require_reach(site, path) && site_check(site, "read", path, file.error) &&
           site_check(site, "use", path, parse_policy(site->arena, file.bytes, &LAST(*policies)));
}

bool policies_read(Site *site, SecurityPolicies *policies)
{
    Str top = site->context->workspace.len ? site->context->workspace : site->root;
    for (Str folder = site->root;; folder = path_parent(folder)) {
        FOR_EACH_FIELD (name, S("loadout.policy.yaml skillporter.policy.yaml"), ' ')
            if (!read_policy(site, path_join(site->arena, folder, name), policies))
                return false;
        if (folder.len <= top.len)
            return true;
    }
}

// The links before its first wildcard are resolved, as they are in a source.
static Str resolved_pattern(const Site *site, const SecurityPolicy *policy, Str pattern)
{
    Arena *arena = site->arena;
    if (!is_one_of(str_at(pattern, 0), "./~"))
        return pattern;
    Str from = str_eat(&pattern, "~/") ? site->context->home : path_parent(policy->file);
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

static bool any_matches(const Site *site, const SecurityPolicy *policy, Strs patterns, Strs forms,
                        bool in_any_case)
{
    FOR_EACH (written, patterns) {
        Str pattern = resolved_pattern(site, policy, written);
        pattern = in_any_case ? str_lower(site->arena, pattern) : pattern;
        Str whole = pattern;
        str_eat_end(&whole, "/*");
        FOR_EACH (form, forms) {
            form = in_any_case ? str_lower(site->arena, form) : form;
            if (name_matches(pattern, form) || name_matches(whole, form))
                return true;
        }
    }
    return false;
}

static void add_violation(Arena *arena, Strs *violations, const SecurityPolicy *policy,
                          const char *key, Str text)
{
    text = fmt(arena, "{} ({} in {})", text, key, path_name(policy->file));
    if (!strs_have(*violations, text))
        PUSH(arena, *violations, text);
}

#define VIOLATES(key, ...) \
    add_violation(site->arena, violations, &policy, key, fmt(site->arena, __VA_ARGS__))

void policies_judge_origin(Site *site, SecurityPolicies policies, const Origin *origin,
                           Strs *violations)
{
    Strs forms = spellings(site->arena, origin);
    FOR_EACH (policy, policies) {
        if (any_matches(site, &policy, policy.restricted_sources, forms, true))
            VIOLATES("restricted_sources", "the source {} is restricted", origin->canonical);
        else if (policy.approved_sources.len &&
                 !any_matches(site, &policy, policy.approved_sources, forms, false))
            VIOLATES("approved_sources", "the source {} is not approved", origin->canonical);
    }
}

void policies_judge_harnesses(Site *site, SecurityPolicies policies, Strs ids, Strs *violations)
{
    FOR_EACH (policy, policies) {
        Strs allowed = expand_harnesses(site, policy.allowed_harnesses);
        FOR_EACH (id, ids)
            if (allowed.len && !strs_have(allowed, id))
                VIOLATES("allowed_harnesses", "the harness {} is not allowed", id);
    }
}

static void judge_capabilities(Site *site, SecurityPolicy policy, const Assessment *assessment,
                               Strs *violations)
{
    Str name = assessment->package->name;
    Capabilities c = capabilities_of(site->arena, assessment);
    FOR_EACH (capability, c.inferred)
        if (strs_have(policy.banned_capabilities, capability))
            VIOLATES("banned_capabilities", "{} uses {}, at {}", name, capability,
                     ((const Strs *)map_get(&c.evidence, capability))->at[0]);
    if (policy.requires_declared_capabilities && !c.has_declaration)
        VIOLATES("require_declared_capabilities", "{} declares no capabilities", name);
    else if (policy.requires_declared_capabilities && c.undeclared.len)
        VIOLATES("require_declared_capabilities", "{} does not declare {}", name,
                 strs_join(site->arena, c.undeclared, ", "));
}

void policies_judge_skill(Site *site, SecurityPolicies policies, const Assessment *assessment,
                          Strs *violations)
{
    const Package *package = assessment->package;
    Str name = package->name;
    if (!package->lacks_source)
        policies_judge_origin(site, policies, &package->origin, violations);
    FOR_EACH (policy, policies) {
        Strs codes = assessment_codes(site->arena, assessment, policy.limit.severity);
        if (codes.len)
            VIOLATES("block_severity", "{} has findings of {} or worse: {}", name,
                     risk_name(policy.limit.severity), strs_join(site->arena, codes, ", "));
        if (assessment->score > policy.limit.score)
            VIOLATES("max_risk_score", "{} has a risk of {}, over {}", name, assessment->score,
                     policy.limit.score);
        if (package->lacks_source && (policy.approved_sources.len || policy.restricted_sources.len))
            VIOLATES(policy.approved_sources.len ? "approved_sources" : "restricted_sources",
                     "the pack gives no source for {}", name);
        if (policy.requires_pinned_refs && origin_is_git(&package->origin) && !package->is_pinned)
            VIOLATES("require_pinned_refs", "{} is not pinned to a commit or a tag", name);
        if (policy.banned_capabilities.len || policy.requires_declared_capabilities)
            judge_capabilities(site, policy, assessment, violations);
    }
}
