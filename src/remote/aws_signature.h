// AWS Signature Version 4, for a POST to Bedrock.
#pragma once

#include "base/http.h"
#include "format/moment.h"

typedef struct {
    Str key_id, secret, session_token;
    Str region;
} AwsKeys;

// The request's headers, and those that sign it. Its address has no query.
Strs aws_signed_headers(Arena *arena, const AwsKeys *keys, HttpRequest request, Moment now);
