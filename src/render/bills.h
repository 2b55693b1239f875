// What each agent sends before the first prompt, for the end of a report.
#pragma once

#include "render/page.h"

void write_bills(Page *page, const Loadout *loadout);
