// Parses and prints times in UTC. The parser is that of YAML's timestamps.
#include "format/moment.h"

#include "base/system.h"
#include "format/yaml_scalar.h"

// The start of the year 10,000.
#define END_OF_TIME (253402300800 * SECOND)

// Counted from March, so that the leap day comes last.
static int64_t days_since_1970(int64_t year, int64_t month, int64_t day)
{
    year -= month <= 2;
    int64_t day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    return year * 365 + year / 4 - year / 100 + year / 400 + day_of_year - 719468;
}

// YAML's timestamps are ISO 8601's, but for the colon in an offset.
Moment moment_parse(Str text)
{
    int64_t offset = 0;
    Str zone = str_skip(text, text.len - MIN(text.len, 5));
    if (is_one_of(str_at(zone, 0), "+-") && zone.len == 5 && str_all(str_skip(zone, 1), DIGITS)) {
        int64_t digits = (int64_t)str_to_count(str_skip(zone, 1));
        offset = (digits / 100 * 60 + digits % 100) * (zone.ptr[0] == '-' ? -1 : 1);
        text.len -= zone.len;
    }
    YamlDate d;
    if (!yaml_scalar_date(text, &d))
        return 0;
    offset += ((int64_t)d.zone_hour * 60 + d.zone_minute) * (d.zone_sign == '-' ? -1 : 1);
    Moment fraction = 0;
    for (size_t i = 0; i < 6; i++)
        fraction = fraction * 10 + (i < d.fraction.len ? d.fraction.ptr[i] - '0' : 0);
    int64_t minutes = (days_since_1970(d.year, d.month, d.day) * 24 + d.hour) * 60 + d.minute;
    Moment moment = ((minutes - offset) * 60 + d.second) * SECOND + fraction;
    return moment > 0 && moment < END_OF_TIME ? moment : 0;
}

Moment moment_of_milliseconds(size_t count)
{
    return count < END_OF_TIME / 1000 ? (Moment)count * 1000 : 0;
}

Str moment_text(Arena *arena, Moment moment)
{
    struct tm parts;
    char text[64];
    size_t len = 0;
    if (calendar_utc(moment / SECOND, &parts))
        len = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts);
    if (moment % SECOND == 0)
        return fmt(arena, "{}Z", ((Str){text, len}));
    Str padded = fmt(arena, "{}", (size_t)(SECOND + moment % SECOND));
    return fmt(arena, "{}.{}Z", ((Str){text, len}), str_skip(padded, 1));
}

Str moment_minute(Arena *arena, Moment moment)
{
    return str_swap(arena, str_take(moment_text(arena, moment), sizeof "2026-07-20 10:00" - 1), "T",
                    ' ');
}

Str moment_day(Arena *arena, Moment moment)
{
    return str_take(moment_text(arena, moment), sizeof "2026-07-20" - 1);
}
