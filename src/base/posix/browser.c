// Finds the desktop's own way to open an address.
#include "base/browser.h"

Str system_browser(const Context *context)
{
#ifdef __APPLE__
    return context_variable(context, S("SSH_CONNECTION")).len ? S("") : S("/usr/bin/open");
#else
    Str folders = context_variable(context, S("PATH"));
    Str wsl = find_program(context->arena, folders, S("wslview"));
    if (wsl.len && context_variable(context, S("WSL_DISTRO_NAME")).len)
        return wsl;
    // Without a display, xdg-open would start a text browser that no one can see.
    if (!context_variable(context, S("DISPLAY")).len &&
        !context_variable(context, S("WAYLAND_DISPLAY")).len)
        return S("");
    return find_program(context->arena, folders, S("xdg-open"));
#endif
}
