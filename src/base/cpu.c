// Asks the processor or the system what it can do. The compilers' own __builtin_cpu_supports()
// needs a run-time library that the release's toolchain lacks.
#include "base/cpu.h"

#include <stdatomic.h>

#if defined(__x86_64__)
#include <cpuid.h>

typedef struct {
    unsigned a, b, c, d;
} Registers;

static bool system_saves_wide_registers(void)
{
    enum { SSE_AND_AVX_STATE = 6 };
    Registers state = {0};
    __asm__ volatile("xgetbv" : "=a"(state.a), "=d"(state.d) : "c"(0));
    return (state.a & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE;
}

static unsigned detect_features(void)
{
    Registers basic = {0};
    Registers extended = {0};
    if (!__get_cpuid_count(7, 0, &extended.a, &extended.b, &extended.c, &extended.d))
        return 0;
    __cpuid(1, basic.a, basic.b, basic.c, basic.d);
    unsigned features = 0;
    if ((extended.b & bit_SHA) && (basic.c & bit_SSSE3))
        features |= CPU_SHA256;
    if ((extended.b & bit_AVX2) && (extended.b & bit_BMI) && (basic.c & bit_POPCNT) &&
        (basic.c & bit_OSXSAVE) && system_saves_wide_registers())
        features |= CPU_AVX2;
    return features;
}
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

static unsigned detect_features(void)
{
    return getauxval(AT_HWCAP) & HWCAP_SHA2 ? CPU_SHA256 : 0;
}
#elif defined(__ARM_FEATURE_SHA2)
static unsigned detect_features(void)
{
    return CPU_SHA256;
}
#else
static unsigned detect_features(void)
{
    return 0;
}
#endif

bool cpu_has(CpuFeature feature)
{
    // The answer is kept, since in a virtual machine asking costs more than hashing a small file.
    enum { DETECTED = 1 << 8 };
    static atomic_uint features;
    if (!features)
        features = detect_features() | DETECTED;
    return features & feature;
}
