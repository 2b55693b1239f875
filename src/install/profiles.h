// .loadout/profiles/NAME.yaml: a named set of skills and harnesses, to carry in a pack or to diff.
#pragma once

#include "install/installer.h"

bool is_profile_name(Str name);
// Where a profile of that name is written.
Str profile_path(const Installer *installer, Str name);
// A map from name to text, sorted. Skillporter's folder is read too.
bool profiles_read(Installer *installer, const Value **found);
