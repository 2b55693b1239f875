// Clocks, randomness, character sets and signals, from the C library.
#include "base/system.h"

#include <arpa/inet.h>
#include <iconv.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/random.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

int64_t clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void sleep_ms(int64_t duration)
{
    poll(NULL, 0, (int)MAX(0, MIN(duration, INT32_MAX)));
}

bool calendar_local(int64_t seconds, struct tm *parts)
{
    return localtime_r(&(time_t){(time_t)seconds}, parts);
}

bool calendar_utc(int64_t seconds, struct tm *parts)
{
    return gmtime_r(&(time_t){(time_t)seconds}, parts);
}

bool random_bytes(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0;
}

size_t core_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(count, 1);
}

Str system_error_text(Arena *arena, int code)
{
    char text[128] = "";
    // strerror_r returns the text with glibc and a status elsewhere.
    __auto_type result = strerror_r(code, text, sizeof text);
    return str_copy(arena, str(_Generic(result, char * : result, default : text)));
}

bool ip_is_loopback(const char *address)
{
    unsigned char bytes[sizeof(struct in6_addr)];
    if (inet_pton(AF_INET6, address, bytes) == 1)
        return memcmp(bytes, &in6addr_loopback, sizeof bytes) == 0;
    return inet_pton(AF_INET, address, bytes) == 1 && bytes[0] == 127;
}

bool charset_to_utf8(Arena *arena, Str bytes, const char *encoding, Str *utf8)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * bytes.len + 1;
    char *start = arena_alloc_unzeroed(arena, room);
    char *in = (char *)bytes.ptr;
    char *out = start;
    bool is_valid = iconv(converter, &in, &bytes.len, &out, &room) != SIZE_MAX;
    iconv_close(converter);
    *utf8 = (Str){start, (size_t)(out - start)};
    return is_valid;
}

Locale locale_enter_utf8(void)
{
    Locale locale = {.own = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    if (!locale.own)
        locale.own = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", NULL);
    if (locale.own)
        locale.earlier = uselocale(locale.own);
    return locale;
}

void locale_leave(Locale locale)
{
    if (!locale.own)
        return;
    uselocale(locale.earlier);
    freelocale(locale.own);
}

struct HeldInterrupts {
    sigset_t before;
};

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// One that this process ignores, as under nohup, is left out.
static sigset_t ending_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(ENDING_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, ENDING_SIGNALS[i]);
    }
    return signals;
}

HeldInterrupts *interrupts_hold(Arena *arena)
{
    HeldInterrupts *held = NEW(arena, HeldInterrupts);
    sigset_t signals = ending_signals();
    pthread_sigmask(SIG_BLOCK, &signals, &held->before);
    return held;
}

bool interrupt_is_pending(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        if (sigismember(&pending, ENDING_SIGNALS[i]) == 1)
            return true;
    return false;
}

void interrupts_release(const HeldInterrupts *held)
{
    pthread_sigmask(SIG_SETMASK, &held->before, NULL);
}
