// The scale on which the gate, the manifest and the policy speak of danger.
#pragma once

#include "format/value.h"

typedef enum { RISK_INFO, RISK_LOW, RISK_MEDIUM, RISK_HIGH, RISK_CRITICAL } Risk;

enum { MAX_RISK_SCORE = 100 };

// Where a skill is stopped.
typedef struct {
    Risk severity; // At or above
    size_t score;  // Above
} RiskLimit;

#define DEFAULT_RISK_LIMIT ((RiskLimit){.severity = RISK_HIGH, .score = MAX_RISK_SCORE})

const char *risk_name(Risk risk);
// False unless it is a whole number from 0 to 100.
bool risk_score_read(Str text, size_t *score);
// Takes block_severity and max_risk_score from a table, where it has them.
Error risk_limit_read(const Value *table, RiskLimit *limit);
