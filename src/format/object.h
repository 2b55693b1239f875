// Moved.
#pragma once

#include "secret/object.h"
