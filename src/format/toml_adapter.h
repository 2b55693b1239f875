// The seam between C and toml++: the adapter reports a document as a stream of nodes.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    TOML_NODE_TABLE,
    TOML_NODE_ARRAY,
    TOML_NODE_STRING,
    TOML_NODE_INTEGER,
    TOML_NODE_FLOAT,
    TOML_NODE_BOOL,
    TOML_NODE_DATE,
    TOML_NODE_ERROR,
} TomlNodeKind;

// Valid only during the call that receives it.
typedef struct {
    TomlNodeKind kind;
    const char *key, *text;
    size_t key_len, text_len;
    size_t line, column;
} TomlNode;

// Returns the handle that the node's children get as `parent`, or NULL to skip them.
typedef void *TomlSink(void *state, void *parent, const TomlNode *node);

void toml_adapter_parse(const char *text, size_t len, TomlSink *sink, void *state);

#ifdef __cplusplus
}
#endif
