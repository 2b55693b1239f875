// The parts of a writing command's answer that `update` shares.
#pragma once

#include "ops/change_command.h"
#include "render/page.h"
#include "secret/object.h"

void write_effects(Page *page, Effects effects);
void write_change_outcome(Page *page, const ChangeResult *change);
void put_effects(Object o, Effects effects);
void put_change_outcome(Object o, const ChangeResult *change);

// update.c. All that comes before the question.
void write_update_proposal(Page *page, const struct UpdateResult *answer);
