// Which of a skill's files its author meant by a path that leads nowhere.
#pragma once

#include "model/asset.h"

// Sets the reference's `correction` to the file that is one slip away, or else to its `moved_to`.
void correct_to_bundled_file(Arena *arena, const Asset *skill, Reference *reference);
