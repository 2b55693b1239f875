// Notices when an agent loads a file with other text or keys than its author wrote.
#include "base/utf8.h"
#include "resolve/reading.h"

// " # note" after a full stop or two spaces is a comment that the author meant.
static bool is_cut_at_hash(Str written, const Value *value)
{
    size_t hash = str_find(written, S(" #"));
    if (hash == NOT_FOUND || is_one_of(str_at(written, 0), "\"'|>") || !value ||
        str_has(value->text, " #"))
        return false;
    return str_at(written, hash + 2) != ' ' || !is_one_of(str_at(written, hash - 1), " .!?");
}

static size_t line_of_dashes(const Document *d)
{
    return FRONTMATTER_FIRST_LINE +
           str_count(str_take(d->block, str_find(d->block, S("---"))), '\n');
}

static bool differs_from_authors(const Reading *reading)
{
    const Value *meant = reading->document->fields;
    return !meant || value_members(reading->fields).len < meant->members.len ||
           !str_eq(utf8_trim(value_get_text(reading->fields, "description")),
                   utf8_trim(value_get_text(meant, "description")));
}

static Misreading find_misreading(const Reading *reading)
{
    Arena *arena = reading->r->arena;
    const Document *d = reading->document;
    WrittenField written = written_field(d, "description");
    const Value *description = value_get(reading->fields, "description");
    if (reading->cut_at_dashes && differs_from_authors(reading))
        return (Misreading){
            .cause = S("'---' ends the frontmatter even in the middle of a line"),
            .line = line_of_dashes(d),
            .fix = reading_advice(reading,
                                  "Replace the --- inside the frontmatter with a single dash")};
    if (!reading->fields && d->fence == FENCE_LATE &&
        (written.line || written_field(d, GUARD_KEY).line))
        return (Misreading){.cause =
                                S("blank space before the opening '---' hides the frontmatter"),
                            .line = 1,
                            .fix = reading_repair_fix(reading)};
    if (!reading->fields && failed(d->error) && str_has(d->block, ":"))
        return (Misreading){.cause = fmt(arena, "every key is lost, because {}", d->error.cause),
                            .line = d->error.line,
                            .fix = reading_repair_fix(reading)};
    Str cause;
    if (reading->fell_back && value_is_collection(description))
        cause = fmt(arena, "its description is {}, not a string", value_describe(description));
    else if (is_cut_at_hash(written.text, description))
        cause = S("' #' starts a YAML comment");
    else
        return (Misreading){0};
    return (Misreading){
        .cause = cause,
        .line = written.line,
        .fix = quote_line_fix(reading->r->loadout, reading->item->asset, written.line)};
}

void note_misreading(const Reading *reading)
{
    Misreading *misreading = &reading->item->skill.misreading;
    *misreading = find_misreading(reading);
    if (!misreading->cause.len || !reading->reader->guard_words || reading_is_guarded(reading))
        return;
    Str guard = written_field(reading->document, GUARD_KEY).text;
    guard = str_skip(guard, str_span(guard, "\"'"));
    misreading->guard_lost =
        reader_takes_as_guard(reading->reader, str_take(guard, str_span(guard, ALNUM)));
}
