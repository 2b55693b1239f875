// Names of risks, and the limits that a manifest or a policy sets.
#include "project/risk.h"

const char *risk_name(Risk risk)
{
    static const char *const names[] = {"INFO", "LOW", "MEDIUM", "HIGH", "CRITICAL"};
    return names[risk];
}

bool risk_score_read(Str text, size_t *score)
{
    *score = str_to_count(text);
    return str_all(text, DIGITS) && *score <= MAX_RISK_SCORE;
}

Error risk_limit_read(const Value *table, RiskLimit *limit)
{
    const Value *score = value_get(table, "max_risk_score");
    if (!value_is_absent(score) &&
        (score->kind != VALUE_INTEGER || !risk_score_read(score->text, &limit->score)))
        return (Error){.cause = S("'max_risk_score' must be a whole number from 0 to 100"),
                       .line = score->line};
    const Value *severity = value_get(table, "block_severity");
    if (!severity)
        return (Error){0};
    for (limit->severity = RISK_INFO; limit->severity <= RISK_CRITICAL; limit->severity++)
        if (str_eq_nocase(value_text(severity), str(risk_name(limit->severity))))
            return (Error){0};
    return (Error){.cause = S("'block_severity' must be CRITICAL, HIGH, MEDIUM, LOW or INFO"),
                   .line = severity->line};
}
