// Amazon Bedrock and Google Vertex AI, which take an account's credentials in place of a key.
#pragma once

#include "remote/model.h"
#include "remote/variables.h"

// Each completes a model that has its id and name. `base` is the user's own address, or empty.
Error reach_bedrock(const Variables *variables, Str base, Model *model);
Error reach_vertex(const Variables *variables, Str base, Model *model);
