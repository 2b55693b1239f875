// The clipboard takes over a block of UTF-16 text.
#include "base/clipboard.h"

#include "base/windows/win32.h"

bool copy_to_clipboard(const Context *context, Str text)
{
    const wchar_t *wide =
        to_wide(context->arena, str_replace(context->arena, text, "\n", S("\r\n")));
    size_t size = ((size_t)lstrlenW(wide) + 1) * sizeof *wide;
    HGLOBAL block = GlobalAlloc(GMEM_MOVEABLE, size);
    void *bytes = block ? GlobalLock(block) : NULL;
    if (!bytes)
        return false;
    memcpy(bytes, wide, size);
    GlobalUnlock(block);
    bool is_copied =
        OpenClipboard(NULL) && EmptyClipboard() && SetClipboardData(CF_UNICODETEXT, block);
    CloseClipboard();
    if (!is_copied)
        GlobalFree(block);
    return is_copied;
}
