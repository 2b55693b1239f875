// What stands in for a symbolic link where this user cannot make one, as on most Windows machines.
#pragma once

#include "change/forecast.h"

// Turns the draft of a link into that of a junction or a copy if need be, and adds a notice.
Error fit_link(Forecast *forecast, Draft *draft, Strs *notices);
// The same for the links in the draft of a tree: each that leads straight to one of its files.
void fit_links_in_tree(const Forecast *forecast, Draft *draft, Strs *notices);
