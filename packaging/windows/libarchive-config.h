// What libarchive's build would find out about Windows.
#include "../contrib/android/config/windows_host.h"

#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0A00
#define HAVE_ZLIB_H 1
#define __LIBARCHIVE_CONFIG_H_INCLUDED 1

#include <locale.h>
#include <windows.h>

// It converts names to the machine's code page, and gives up on what that lacks. loadout's is
// UTF-8.
#define setlocale(category, locale) NULL
#define GetACP() CP_UTF8
#define GetOEMCP() CP_UTF8
