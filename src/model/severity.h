// How much a finding matters. A later one is worse.
#pragma once

typedef enum { SEVERITY_OFF, SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

static inline const char *severity_name(Severity severity)
{
    static const char *const names[] = {"off", "note", "warning", "error"};
    return names[severity];
}
