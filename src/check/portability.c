// Keys of a skill's frontmatter that an agent which loads the skill is not known to act on. What an
// agent honours comes from its vendor's documentation. One finding covers a key with all the skills
// that use it, and all the agents that load just those skills.
#include "check/checker.h"

typedef struct {
    const char *name;        // As a message shows it
    const char *consequence; // Followed by the skills' names
    bool (*is_used)(const Value *fields);
    bool (*is_honoured)(const Harness *harness);
} Feature;

static bool uses_fork(const Value *fields)
{
    return str_is(value_get_text(fields, "context"), "fork");
}

static bool honours_fork(const Harness *harness)
{
    return harness->traits & TRAIT_FORK;
}

static bool uses_hooks(const Value *fields)
{
    return !value_is_absent(value_get(fields, "hooks"));
}

static bool honours_hooks(const Harness *harness)
{
    return harness->traits & TRAIT_HOOKS;
}

static bool uses_allowed_tools(const Value *fields)
{
    return !value_is_absent(value_get(fields, "allowed-tools"));
}

static bool honours_allowed_tools(const Harness *harness)
{
    return !(harness->traits & TRAIT_NO_ALLOWED_TOOLS);
}

static const Feature FEATURES[] = {
    {.name = "context: fork",
     .consequence = "so the main conversation would run",
     .is_used = uses_fork,
     .is_honoured = honours_fork},
    {.name = "hooks",
     .consequence = "so they would not run for",
     .is_used = uses_hooks,
     .is_honoured = honours_hooks},
    {.name = "allowed-tools",
     .consequence = "so it would do nothing for",
     .is_used = uses_allowed_tools,
     .is_honoured = honours_allowed_tools},
};

typedef struct {
    Skills skills;
    AgentSet agents;
    Strs agent_ids;
} FeatureLoss;

// What is in a plugin's store or shipped by the agent is left out, since the user cannot edit it.
static Skills skills_that_use(Checker *c, const Agent *agent, const Feature *feature)
{
    Skills skills = {0};
    FOR_EACH (item, agent->skills) {
        if (item->kind != ITEM_SKILL || !item_is_effective(item) ||
            !feature->is_used(item->asset->document.fields))
            continue;
        if (!asset_plugin(item->asset) && !asset_is_system(item->asset))
            PUSH(c->arena, skills, item->asset);
    }
    return skills;
}

static void report_loss(Checker *c, const Feature *feature, const FeatureLoss *loss)
{
    Finding *f =
        finding_report(c, "{} {} not known to honour {}, {} {}",
                       checker_agent_names(c, loss->agents), loss->agent_ids.len > 1 ? "are" : "is",
                       feature->name, feature->consequence, checker_skill_names(c, loss->skills));
    Str name = str(feature->name);
    const char *key = str_c(c->arena, str_cut(&name, ':'));
    FOR_EACH (skill, loss->skills) {
        finding_add_asset(c, f, skill);
        finding_cite_line(c, f, skill, asset_key_line(skill, key));
    }
    f->agents = loss->agents;
    finding_add_advice(c, f, "Make each skill work without {}, or keep it from these agents",
                       feature->name);
    fingerprint_texts(
        c, f, f->names,
        fmt(c->arena, "{} {}", feature->name, strs_join(c->arena, loss->agent_ids, " ")));
}

static void find_losses(Checker *c, const Feature *feature)
{
    Map losses = {0}; // FeatureLoss, by its skills' paths
    FOR_EACH (agent, c->loadout->agents) {
        if (feature->is_honoured(agent->harness))
            continue;
        Skills skills = skills_that_use(c, agent, feature);
        if (!skills.len)
            continue;
        Strs paths = {0};
        FOR_EACH (skill, skills)
            PUSH(c->arena, paths, skill->path);
        Str key = strs_join(c->arena, strs_sorted(c->arena, paths), "\n");
        FeatureLoss *loss = OBTAIN(c->arena, &losses, key, FeatureLoss);
        loss->skills = skills;
        agent_set_add(&loss->agents, agent);
        PUSH(c->arena, loss->agent_ids, str(agent->harness->id));
    }
    FOR_EACH (entry, losses.items)
        report_loss(c, feature, entry.value);
}

static void feature_ignored(Checker *c)
{
    for (size_t i = 0; i < COUNT_OF(FEATURES); i++)
        find_losses(c, &FEATURES[i]);
}

const Check PORTABILITY_CHECKS[] = {
    {.id = "skill-feature-ignored",
     .severity = SEVERITY_NOTE,
     .summary = "An agent may not honour a key of a skill that it loads",
     .cause = "The skill uses context: fork, hooks or allowed-tools, and by its vendor's "
              "documentation an agent that loads it here has no such feature.",
     .cure = "Make the skill work without the key, or keep it from that agent.",
     .run = feature_ignored,
     .scan_only = true},
    {0},
};
