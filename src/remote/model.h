// A language model behind one of four HTTP APIs, asked for one flat JSON object.
#pragma once

#include "base/http.h"
#include "format/value.h"
#include "remote/aws_signature.h"

#define DEFAULT_MODEL "anthropic/claude-haiku-4-5"

typedef enum { API_COMPATIBLE, API_OPENAI, API_ANTHROPIC, API_GEMINI, API_BEDROCK } Api;

// How firmly JSON is asked for. A server that refuses one way is asked in the next.
typedef enum { JSON_BY_SCHEMA, JSON_BY_OBJECT_MODE, JSON_BY_PROMPT } JsonMode;

typedef struct {
    Str id;   // provider/model
    Str name; // As its API knows it
    Api api;
    Str url;
    Strs headers;
    Str version_in_body;     // For Claude on Vertex AI, where the address names the model
    const AwsKeys *aws_keys; // If requests are to be signed
    Moment clock_origin;     // When clock_ms() was 0
    Strs secrets;
    const Curl *curl;
    JsonMode json_mode;
} Model;

// providers.c. Only the environment and the home folder's env file say where the model is and what
// its key is. NULL with `error` set if either is missing.
Model *model_find(const Context *context, Str id, Error *error);
// So that it is masked in the provider's messages.
void model_add_secret(Arena *arena, Model *model, Str secret);

typedef struct {
    Str system, user;
    const Value *schema;
} Prompt;

typedef struct {
    const Value *object;
    Error error;
    bool is_fatal; // Every further call would fail too
} ModelReply;

// One call, with up to two retries.
ModelReply model_ask(Arena *arena, Model *model, Prompt prompt);
