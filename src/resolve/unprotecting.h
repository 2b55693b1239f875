// The settings that turn a protection off, wherever they are written.
#pragma once

#include "model/grant.h"

// Unlike Loadout.grants, this has the user's own, and those of a file that its agent discards.
Grants unprotecting_settings(const Loadout *loadout);
