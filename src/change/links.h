// What stands in for a symbolic link where this user cannot make one, as on most Windows machines.
#pragma once

#include "change/forecast.h"

// Turns the draft of a link into that of a junction or a copy if need be, and adds a notice.
Error fit_link(Forecast *forecast, Draft *draft, Strs *notices);
