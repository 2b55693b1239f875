// Resolves what an author publishes, with no machine around it: first which targets the given
// paths stand for, then one Loadout for each, so that the checks of `scan` apply as they are.
#pragma once

#include "model/loadout.h"

typedef enum { TYPE_ANY, TYPE_PLUGIN, TYPE_SKILL, TYPE_MCP, TYPE_MARKETPLACE } TargetType;

typedef VEC(Target *) Targets;

typedef struct Survey Survey;

Survey *survey_new(const Context *context);
// Adds what an absolute path stands for. If that is nothing, says what was looked for. A file that
// `is_unchosen` counts only where a search of its folder would find it.
Error survey_add(Survey *survey, Str path, TargetType type, bool is_unchosen);
Targets survey_targets(const Survey *survey);

// All the targets' files together; `parts` has a Loadout for each target that no other contains.
const Loadout *resolve_survey(Survey *survey, size_t count_bodies_over);
