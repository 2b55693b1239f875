#pragma once

#include "resolve/agents/plugins.h"

#define CLAUDE_STATE_FILE "~/.claude.json"

void claude_add_plugins(Resolver *r);
