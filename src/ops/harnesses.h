// The results of `detect` and `matrix`.
#pragma once

#include "resolve/detect.h"

typedef struct DetectResult {
    Str root;
    DetectedHarnesses harnesses; // By id
} DetectResult;

typedef struct MatrixResult {
    VEC(const Harness *) harnesses; // By id
} MatrixResult;
