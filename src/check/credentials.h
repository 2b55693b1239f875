// Credentials in the files of a set-up.
#pragma once

#include "check/checker.h"

extern const Check CREDENTIAL_CHECKS[];
