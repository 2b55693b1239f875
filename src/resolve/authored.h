// Resolves what an author publishes, with no machine around it: first which targets the given
// paths stand for, then one Loadout for each, so that the checks of `scan` apply as they are.
#pragma once

#include "model/loadout.h"

typedef enum {
    TYPE_ANY,
    TYPE_PLUGIN,
    TYPE_SKILL,
    TYPE_MCP,
    TYPE_MARKETPLACE,
    TYPE_SUBAGENT, // This and the rest are single files
    TYPE_COMMAND,
    TYPE_RULE,
    TYPE_HOOKS,
    TYPE_SETTINGS,
    TYPE_COUNT,
} TargetType;

typedef VEC(Target *) Targets;

typedef struct Survey Survey;

Survey *survey_new(const Context *context);
// This one also takes subagents, commands, rules, instructions, hooks and settings outside plugins,
// and passes over what git ignores.
Survey *survey_for_lint(const Context *context);
// Adds what an absolute path stands for. If that is nothing, says what was looked for. A file that
// `is_unchosen` counts only where a search of its folder would find it.
Error survey_add(Survey *survey, Str path, TargetType type, bool is_unchosen);
Targets survey_targets(const Survey *survey);
// The Project of each target, by its path. Without one, a target stands alone, with no ledger.
void survey_set_projects(Survey *survey, Map by_target);

// All the targets' files together; `parts` has a Loadout for each target that no other contains.
const Loadout *resolve_survey(Survey *survey, size_t count_bodies_over);

// A plugin that a source holds, or that a marketplace in it lists.
typedef struct {
    Str name;
    Str folder;         // Empty if it is not in the source
    Str absence;        // Then why: "it comes from github.com/acme/tools"
    const Value *entry; // May be NULL
    Str entry_file;
} OfferedPlugin;

typedef VEC(OfferedPlugin) OfferedPlugins;

// All those at or below a real folder. A marketplace that cannot be read is one that is absent.
OfferedPlugins find_offered_plugins(const Context *context, Str top);
// One plugin as it would be once installed, by each agent that it has a manifest for.
const Loadout *resolve_offered_plugin(const Context *context, const OfferedPlugin *plugin);
// The objects of a manifest that may point to components: itself, and each client's extension.
Values manifest_declarations(Arena *arena, const Value *manifest);
