// Being replaced by secret/secret.h.
#pragma once

#include "secret/secret.h"
