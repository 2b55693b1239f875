// Puts the layer in place before main(), and translates paths.
#include "layer.h"

#include <stdio.h>

enum { ONLY_PATH = 010000000 };

static char *(*wine_unix_name)(const wchar_t *name);

AnyCall *hook(const char *name, AnyCall *replacement)
{
    char *base = (char *)GetModuleHandleW(NULL);
    const IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD imports =
        headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (const IMAGE_IMPORT_DESCRIPTOR *dll = (void *)(base + imports); dll->Name; dll++) {
        const IMAGE_THUNK_DATA *wanted = (void *)(base + dll->OriginalFirstThunk);
        for (AnyCall **slot = (AnyCall **)(base + dll->FirstThunk); *slot; slot++, wanted++) {
            if (IMAGE_SNAP_BY_ORDINAL(wanted->u1.Ordinal) ||
                strcmp(base + wanted->u1.AddressOfData + sizeof(WORD), name) != 0)
                continue;
            AnyCall *old = *slot;
            VirtualProtect((void *)slot, sizeof *slot, PAGE_READWRITE, &(DWORD){0});
            *slot = replacement;
            return old;
        }
    }
    (void)fprintf(stderr, "the program no longer calls %s\n", name);
    ExitProcess(99);
}

BOOL refuse(DWORD error)
{
    SetLastError(error);
    return FALSE;
}

LinuxPath linux_path(const wchar_t *name)
{
    LinuxPath path = {0};
    char *found = wine_unix_name(name);
    if (found)
        lstrcpynA(path.text, found, sizeof path.text);
    HeapFree(GetProcessHeap(), 0, found);
    return path;
}

LinuxPath linux_link_target(const char *path)
{
    LinuxPath target = {0};
    linux_call(LINUX_READLINK, (intptr_t)path, (intptr_t)target.text, sizeof target.text - 1);
    return target;
}

LinuxPath linux_real_path(const char *path)
{
    char name[32];
    intptr_t descriptor = linux_call(LINUX_OPEN, (intptr_t)path, ONLY_PATH, 0);
    (void)snprintf(name, sizeof name, "/proc/self/fd/%d", (int)descriptor);
    LinuxPath real = linux_link_target(name);
    linux_call(LINUX_CLOSE, descriptor, 0, 0);
    return real;
}

unsigned linux_mode(const char *path)
{
    struct {
        uint64_t device, inode, links;
        uint32_t mode, rest[29];
    } status = {0};
    linux_call(LINUX_STAT, (intptr_t)path, (intptr_t)&status, 0);
    return status.mode;
}

__attribute__((constructor)) static void put_in_place(void)
{
    wine_unix_name = (__typeof__(wine_unix_name))(AnyCall *)GetProcAddress(
        GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
    hook_links();
    hook_handles();
    hook_faults();
}
