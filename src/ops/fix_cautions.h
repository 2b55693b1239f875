// Cautions for a change that is no fix.
#pragma once

#include "model/loadout.h"

// Sentences on the security findings that these edits bring, and the acks that they make lapse.
Strs finding_cautions(const Loadout *loadout, Edits edits);
