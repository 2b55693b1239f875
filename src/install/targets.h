// The former way to ask for the default agents. Use scope_default_harnesses().
#pragma once

#include "install/installer.h"

#define Site Installer
#define site_open(context, root, is_global, site) installer_open(site, context, root, LEVEL_PROJECT)
#define site_read_manifest installer_require_manifest
#define default_harnesses(site) scope_default_harnesses((site)->scope)
