// The small things that the operating system is asked for. base/posix and base/windows each have
// them all.
#pragma once

#include "base/buf.h"

#include <time.h>

#ifdef _WIN32
enum { ON_WINDOWS = true };
#else
enum { ON_WINDOWS = false };
#endif

// Milliseconds on a clock that only goes forward; deadlines are given in it.
int64_t clock_ms(void);
void sleep_ms(int64_t duration);
// False if the system cannot say.
bool calendar_local(int64_t seconds, struct tm *parts);
bool calendar_utc(int64_t seconds, struct tm *parts);

// Up to 256 that are fit for a secret. False with errno set.
bool random_bytes(void *bytes, size_t count);
size_t core_count(void);
Str system_error_text(Arena *arena, int code);

// Whether an IPv4 or IPv6 address, without brackets, is this machine's own.
bool ip_is_loopback(const char *address);

// `encoding` is a name of iconv's. If the bytes are invalid, `utf8` has those before the fault.
bool charset_to_utf8(Arena *arena, Str bytes, const char *encoding, Str *utf8);

// For a library that converts names to and from the calling thread's locale.
typedef struct {
    void *own, *earlier;
} Locale;

Locale locale_enter_utf8(void);
void locale_leave(Locale locale);

// While they are held, Ctrl-C and the like are only noted. They take effect on release.
typedef struct HeldInterrupts HeldInterrupts;

HeldInterrupts *interrupts_hold(Arena *arena);
bool interrupt_is_pending(void);
void interrupts_release(const HeldInterrupts *held);
