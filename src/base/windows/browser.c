// Finds the desktop's own way to open an address.
#include "base/browser.h"

#include "base/windows/win32.h"

// Not `cmd /c start`, which would read the address's & and % itself.
Str system_browser(const Context *context)
{
    if (context_variable(context, S("SSH_CONNECTION")).len)
        return S("");
    return fmt(context->arena, "{}/rundll32.exe url.dll,FileProtocolHandler",
               system_folder(context->arena));
}
