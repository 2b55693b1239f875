// Reads a policy strictly: a key that is not known is an error, since it may be a rule that was
// meant to bind.
#include "project/policy.h"

#include "base/file.h"
#include "base/path.h"
#include "format/limits.h"
#include "project/capability.h"
#include "project/fields.h"

static Error read_switch(Arena *arena, const Value *root, const char *key, bool *is_on)
{
    const Value *value;
    Error error = read_field(arena, root, key, VALUE_BOOL, &value);
    *is_on = value_is_true(value);
    return error;
}

static Error read_capabilities(Arena *arena, const Value *root, const char *key, Strs *names)
{
    Strs words = {0};
    Error error = read_list(arena, root, key, &words);
    FOR_EACH (word, words) {
        PUSH(arena, *names, capability_find(arena, word));
        if (!LAST(*names).len)
            return error_on_line(arena, value_get(root, key)->line,
                                 "'{}' has an unknown capability '{}'", key, word);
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

void policies_add(Arena *arena, const Overlay *overlay, Str folder, SecurityPolicies *policies)
{
    FOR_EACH_FIELD (name, S(POLICY_NAMES), ' ') {
        SecurityPolicy policy = {.file = path_join(arena, folder, name),
                                 .limit = DEFAULT_RISK_LIMIT};
        FileContent file = file_read(arena, overlay, policy.file, MAX_CONFIG_BYTES);
        // A link that leads nowhere must not pass for no policy.
        if (file.missing && !file_is_link(overlay, policy.file))
            continue;
        policy.error = file.error;
        TRY(policy.error, parse_policy(arena, file.bytes, &policy));
        PUSH(arena, *policies, policy);
    }
}
