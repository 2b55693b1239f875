// The stages of the resolver that look into skills' folders.
#pragma once

#include "resolve/resolver.h"

// Gives each skill its `folder`, and its `bundle_hash` where skills_are_same() needs one.
void identify_skills(Disk *disk);
