// What loadout refuses to read. Each refusal names its limit; docs/checks.md lists them.
#pragma once

enum {
    MAX_TEXT_BYTES = 16 * 1024 * 1024,
    MAX_CONFIG_BYTES = 64 * 1024 * 1024,
    MAX_NESTING = 64,
    MAX_YAML_NODES = 100000,
    MAX_CONFIG_VALUES = 1000000,
    MAX_MESSAGE_NESTING = 128,
    MAX_TOOLS = 10000,
    MAX_PAGES = 1000,
};
