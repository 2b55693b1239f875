// Installed plugins that are behind their marketplace's copy on the disk. Nothing is fetched.
#pragma once

#include "base/context.h"
#include "model/harness.h"

typedef struct {
    const Harness *harness;
    Str id;
    Str installed, offered; // Versions. `offered` is empty where there is none, and files differ.
    Str command;            // The agent's own
} OutdatedPlugin;

typedef VEC(OutdatedPlugin) OutdatedPlugins;

OutdatedPlugins outdated_plugins(const Context *context, Str root, bool without_project);
