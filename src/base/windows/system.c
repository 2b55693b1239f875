// Clocks, randomness, character sets and Ctrl-C, from Windows and its C library.
#include "base/system.h"

#include "base/utf8.h"
#include "base/windows/win32.h"

#include <bcrypt.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <ws2tcpip.h>

int64_t clock_ms(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000 +
           ticks.QuadPart % rate.QuadPart * 1000 / rate.QuadPart;
}

void sleep_ms(int64_t duration)
{
    Sleep((DWORD)MAX(0, MIN(duration, INT32_MAX)));
}

// The C library takes any other for a fault of the program.
static bool is_in_calendar(int64_t seconds)
{
    return seconds >= 0 && seconds < INT64_C(32503680000); // The year 3000
}

bool calendar_local(int64_t seconds, struct tm *parts)
{
    return is_in_calendar(seconds) && _localtime64_s(parts, &seconds) == 0;
}

// The calendar repeats itself every 400 years.
bool calendar_utc(int64_t seconds, struct tm *parts)
{
    const int64_t cycle = INT64_C(146097) * 24 * 60 * 60;
    int64_t cycles = seconds / cycle - (seconds % cycle < 0);
    seconds -= cycles * cycle;
    if (llabs(cycles) > INT16_MAX || _gmtime64_s(parts, &seconds) != 0)
        return false;
    parts->tm_year += (int)cycles * 400;
    return true;
}

bool random_bytes(void *bytes, size_t count)
{
    return BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) >= 0 ||
           fail_as(EIO);
}

size_t core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return MAX(system.dwNumberOfProcessors, 1);
}

// What the back end means by a few codes, and those that the C library has no words for.
static const char *own_error_text(int code)
{
    switch (code) {
    case EBUSY:
        return "another program has it open";
    case ETXTBSY:
        return "another program has it open, or permission is denied";
    case EILSEQ:
        return "its name is not allowed on this system";
    case EHOSTUNREACH:
        return "it is on a network share that you did not name";
    case EADDRINUSE:
        return "address already in use";
    case ENOTSUP:
        return "no symbolic link can be made here without developer mode";
    case ELOOP:
        return "too many levels of symbolic links";
    default:
        return NULL;
    }
}

Str system_error_text(Arena *arena, int code)
{
    if (own_error_text(code))
        return str(own_error_text(code));
    if (code >= 0)
        return str_copy(arena, str(strerror(code)));
    wchar_t wide[256];
    DWORD count = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                 (DWORD)-code, 0, wide, COUNT_OF(wide), NULL);
    Str text = utf8_trim(from_wide(arena, wide, count));
    str_eat_end(&text, ".");
    return text.len ? text : fmt(arena, "Windows error {}", (size_t)-code);
}

bool ip_is_loopback(const char *address)
{
    static const unsigned char loopback[sizeof(struct in6_addr)] = {[15] = 1};
    unsigned char bytes[sizeof loopback];
    if (inet_pton(AF_INET6, address, bytes) == 1)
        return memcmp(bytes, loopback, sizeof bytes) == 0;
    return inet_pton(AF_INET, address, bytes) == 1 && bytes[0] == 127;
}

// Takes one code unit from the front.
static uint32_t take_unit(Str *bytes, size_t width, bool is_big_endian)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < width; i++)
        unit = unit << 8 | (unsigned char)str_at(*bytes, is_big_endian ? i : width - 1 - i);
    *bytes = str_skip(*bytes, width);
    return unit;
}

// Windows has no call that reads UTF-32 or big-endian UTF-16, or that stops at a fault.
bool charset_to_utf8(Arena *arena, Str bytes, const char *encoding, Str *utf8)
{
    enum {
        MARK = 0xFEFF,
        HIGH = 0xD800,
        LOW = 0xDC00,
        SPAN = 0x400,
        BEYOND = 0x10000,
        LAST_CODE = 0x10FFFF
    };
    Str name = str(encoding);
    size_t width = str_starts(name, "UTF-32") ? 4 : 2;
    bool is_big_endian = str_ends(name, "BE");
    if (!is_big_endian && !str_ends(name, "LE"))
        is_big_endian = take_unit(&bytes, width, true) == MARK;
    Buf out = buf_new(arena);
    bool is_valid = true;
    while (is_valid && bytes.len >= width) {
        uint32_t code = take_unit(&bytes, width, is_big_endian);
        if (width == 2 && code - HIGH < SPAN && bytes.len >= width) {
            uint32_t low = take_unit(&bytes, width, is_big_endian) - LOW;
            code = low < SPAN ? BEYOND + (code - HIGH) * SPAN + low : code;
        }
        is_valid = code - HIGH >= 2 * SPAN && code <= LAST_CODE;
        if (is_valid)
            buf_rune(&out, (int32_t)code);
    }
    *utf8 = buf_str(&out);
    return is_valid && !bytes.len;
}

// The libarchive that is linked in always works in UTF-8: see packaging/windows.
Locale locale_enter_utf8(void)
{
    return (Locale){0};
}

void locale_leave(Locale locale)
{
    (void)locale;
}

// A handler has no state of its own.
static atomic_bool was_interrupted;
static atomic_int holders;

static BOOL WINAPI note_interrupt(DWORD event)
{
    was_interrupted = true;
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

HeldInterrupts *interrupts_hold(Arena *arena)
{
    (void)arena;
    holders++;
    SetConsoleCtrlHandler(note_interrupt, TRUE);
    return NULL;
}

bool interrupt_is_pending(void)
{
    return was_interrupted;
}

void interrupts_release(const HeldInterrupts *held)
{
    (void)held;
    SetConsoleCtrlHandler(note_interrupt, FALSE);
    if (!--holders && was_interrupted)
        ExitProcess(STATUS_CONTROL_C_EXIT);
}
