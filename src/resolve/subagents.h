// What an agent makes of a subagent, beyond its name and description.
#pragma once

#include "resolve/faults.h"

// Once the agent's skills and servers are known.
void judge_subagents(Resolver *r);
