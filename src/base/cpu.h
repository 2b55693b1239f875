// The optional instructions that this processor has.
#pragma once

#include <stdbool.h>

typedef enum {
    CPU_SHA256 = 1 << 0,
    CPU_AVX2 = 1 << 1, // With BMI and POPCNT
} CpuFeature;

bool cpu_has(CpuFeature feature);
