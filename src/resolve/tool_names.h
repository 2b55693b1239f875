// One agent's name for another's tool.
#pragma once

#include "model/harness.h"

// Empty unless another agent has a tool of just that name, with one job, and this one has a tool
// for it.
Str own_tool_name(const Harness *harness, Str foreign);
// Whether an agent that reads lists of tools, other than this one, has a tool of that name.
bool is_another_agents_tool(const Harness *harness, Str name);
