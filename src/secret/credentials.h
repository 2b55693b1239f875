// Being replaced by secret/secret.h.
#pragma once

#include "secret/secret.h"

#define add_credentials add_secret_forms
#define add_argument_credentials add_argument_secret_forms
