// loadout.policy.yaml: what a project never lets in, whatever the flags.
#pragma once

#include "install/assessment.h"

// The project's. One that cannot be used stops the command.
bool policies_read(Site *site, SecurityPolicies *policies);

// These add a sentence for each violation.
void policies_judge_origin(Site *site, SecurityPolicies policies, const Origin *origin,
                           Strs *violations);
void policies_judge_harnesses(Site *site, SecurityPolicies policies, Strs ids, Strs *violations);
void policies_judge_skill(Site *site, SecurityPolicies policies, const Assessment *assessment,
                          Strs *violations);
