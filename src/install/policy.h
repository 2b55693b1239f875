// loadout.policy.yaml: what a project never lets in, whatever the flags.
#pragma once

#include "install/assessment.h"

// A policy that cannot be used stops the command.
bool policy_require_usable(Installer *installer);

// These add a sentence for each violation.
void policy_judge_origin(Installer *installer, const Origin *origin, Strs *violations);
void policy_judge_harnesses(Installer *installer, Strs ids, Strs *violations);
void policy_judge_skill(Installer *installer, const Assessment *assessment, Strs *violations);
// Whether the source may be contacted. It gives no reason, and does not stop the installer.
bool policy_admits(const Installer *installer, const Origin *origin);
