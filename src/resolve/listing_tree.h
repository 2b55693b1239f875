// The tree of the project's files that an agent sends with its first request.
#pragma once

#include "resolve/resolver.h"

// Sets the agent's `file_tree_tokens`, once all its items are known.
void price_file_tree(Resolver *r);
