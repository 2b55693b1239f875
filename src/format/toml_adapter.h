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

// Both count from 1. A column counts code points, and not a BOM.
typedef struct {
    size_t line, column;
} TomlPosition;

typedef struct {
    TomlPosition begin, end;
} TomlRegion;

// Valid only during the call that receives it.
typedef struct {
    TomlNodeKind kind;
    const char *key, *text;
    size_t key_len, text_len;
    TomlRegion key_region, region;
} TomlNode;

// Returns the handle that the node's children get as `parent`, or NULL to skip them.
typedef void *TomlSink(void *state, void *parent, const TomlNode *node);

void toml_adapter_parse(const char *text, size_t len, TomlSink *sink, void *state);

#ifdef __cplusplus
}
#endif
