// The installer's arguments, and its rows in the operations table.
#pragma once

#include "base/str.h"

typedef struct {
    Strs harnesses;
} ManageRequest;

#define MANAGE_OPERATIONS(EACH)
