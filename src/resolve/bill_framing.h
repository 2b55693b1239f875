// What an agent writes around the things that it sends. Only bill.c adds these up.
#pragma once

#include "model/loadout.h"

size_t instructions_framing(const Agent *agent, bool once_trusted);
