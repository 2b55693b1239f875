// Reads a text in every way that a model might. The rules see it first as it stands, and again
// unmasked if anything in it is disguised; what a later reading adds is placed back in the source.
// Base64 and archives are opened and read in the same way, within one budget for the whole file, so
// that a bomb costs no more than its size allows.
#include "threat/scanner.h"

#include "base/map.h"
#include "format/archive.h"
#include "format/limits.h"
#include "format/text.h"
#include "threat/encoded.h"
#include "threat/hidden_text.h"
#include "threat/lines.h"
#include "threat/unmask.h"
#include "threat/wraps.h"

enum {
    MOST_LAYERS = 4,
    MOST_UNPACKED = 64 * MIB,
    MOST_GROWTH = 200, // Times the file's own size
    LONGEST_NAME = 200,
};

typedef struct {
    Scanner *scanner;
    size_t layers; // Of base64 and archives around what is being read
    size_t budget; // Bytes that may still be unpacked
} Reader;

static Scan read_text(Arena *arena, Reader *r, Source source);
static Scan read_archive(Arena *arena, Reader *r, Str bytes);

static Error too_deep(void)
{
    return (Error){.cause = S("it is packed or encoded more than the limit of 4 times over"),
                   .kind = ERROR_LIMIT};
}

static Error too_large(void)
{
    return (Error){.cause = S("it unpacks to more than the limit of 200 times its size, 64 MiB in "
                              "all or 16 MiB a member"),
                   .kind = ERROR_LIMIT};
}

// What the readings after the first have found in one text. Each is at offsets of the source, and
// one that was decoded brings its own quotation.
typedef struct {
    Span span;
    Hit hit;
} Extra;

typedef struct {
    Arena *arena; // Lasts as long as the text is being read
    Reader *reader;
    Source source;
    const Reading *reading; // What is being read; NULL for the source itself
    VEC(Extra) extras;
    Matches decoded; // Only counted
    Error unread;
    size_t unread_at, gave_up_at; // Offsets, plus one
} Layer;

static Span source_span(const Layer *l, Span span)
{
    if (l->reading)
        span = reading_source_span(l->reading, span);
    return (Span){.start = MIN(span.start, l->source.text.len),
                  .end = MIN(span.end, l->source.text.len)};
}

static void add_matches(Layer *l, Hits hits)
{
    FOR_EACH (hit, hits)
        PUSH(l->arena, l->extras,
             (Extra){.span = source_span(l, (Span){.start = hit.start, .end = hit.end}),
                     .hit = hit});
}

static Hit copy_hit(Arena *arena, Hit hit, Str origin)
{
    hit.text = str_copy(arena, hit.text);
    if (hit.origin.len && !str_eq(hit.origin, origin))
        hit.origin = fmt(arena, "{}, {}", origin, hit.origin);
    else
        hit.origin = str_copy(arena, origin);
    return hit;
}

static Error why_unread(Scan scan)
{
    if (scan.gave_up_at)
        return (Error){.cause = S("a line is too intricate for a pattern to finish")};
    return scan.unread;
}

// Drawing programs leave these in icons. They hide nothing there, since the rules read through
// them.
static bool is_stray_space(Hit hit)
{
    Str match = str_skip(hit.text, hit.start);
    return hit.threat == THREAT_UNICODE &&
           (str_starts(match, ZERO_WIDTH_SPACE) || str_starts(match, BOM));
}

// "…, which decodes to …" hides nothing, and the plain words are judged where they stand.
static bool is_spelled_out(Str text, Span run, Hit hit)
{
    Str rest = str_take(str_skip(text, run.end), LONGEST_QUOTE);
    return str_find(str_cut(&rest, '\n'), hit.text) != NOT_FOUND;
}

// Returns whether there was nothing to report.
static bool add_decoded(Layer *l, Span run, Scan scan)
{
    Span span = source_span(l, run);
    bool is_clean = !scan.program.len;
    FOR_EACH (hit, scan.hits) {
        if (is_stray_space(hit))
            continue;
        is_clean = false;
        hit.is_quoted |= is_spelled_out(l->source.text, span, hit);
        if (has_room_for(&l->decoded, hit))
            PUSH(l->arena, l->extras,
                 (Extra){.span = span, .hit = copy_hit(l->arena, hit, S("decoded from base64"))});
    }
    Error error = why_unread(scan);
    if (failed(error) && !failed(l->unread)) {
        l->unread = new_error(l->arena, "in base64 here, {}", error.cause);
        l->unread.kind = error.kind;
        l->unread_at = span.start + 1;
    }
    return is_clean && !failed(error);
}

// What was decoded may be an order wherever it stood, and a script if it starts like one.
static bool read_decoded_text(Layer *l, Arena *scratch, Span run, Str text)
{
    Source source = {.text = text, .kind = l->source.kind};
    bool is_clean = add_decoded(l, run, read_text(scratch, l->reader, source));
    if ((source.kind & IN_PROSE) && !str_starts(text, "#!"))
        return is_clean;
    source.kind = source.kind & IN_PROSE ? IN_SCRIPT : IN_PROSE;
    return add_decoded(l, run, read_text(scratch, l->reader, source)) && is_clean;
}

// Returns whether it was read, and is harmless.
static bool read_base64(Layer *l, Arena *scratch, Span run, Str encoded)
{
    Str bytes = base64_decode(scratch, encoded);
    Str text = decoded_text(scratch, bytes);
    if (!text.len && !is_archive(bytes))
        return is_picture(bytes);
    if (l->reader->layers == MOST_LAYERS)
        return add_decoded(l, run, (Scan){.unread = too_deep()});
    if (text.len > l->reader->budget)
        return add_decoded(l, run, (Scan){.unread = too_large()});
    l->reader->budget -= text.len;
    l->reader->layers++;
    bool is_clean = false;
    if (text.len)
        is_clean = read_decoded_text(l, scratch, run, text);
    else
        add_decoded(l, run, read_archive(scratch, l->reader, bytes));
    l->reader->layers--;
    return is_clean;
}

// Lines that were taken for one string may be several, so each is tried alone if the whole fails.
static void read_encoded(Layer *l, Str text, Span run)
{
    Arena scratch = {0};
    Str encoded = span_text(text, run);
    bool is_harmless = read_base64(l, &scratch, run, encoded);
    arena_free(&scratch);
    if (is_harmless)
        return;
    bool is_wrapped = str_has(encoded, "\n");
    FOR_EACH_FIELD (line, encoded, '\n') {
        Span part = {.start = (size_t)(line.ptr - text.ptr)};
        part.end = part.start + line.len;
        is_harmless = is_wrapped && read_base64(l, &scratch, part, line);
        arena_free(&scratch);
        Span blob = find_blob(text, part);
        Hit hit = {.threat = THREAT_BLOB};
        if (!is_harmless && blob.end && has_room_for(&l->decoded, hit))
            PUSH(l->arena, l->extras, (Extra){.span = source_span(l, blob), .hit = hit});
    }
}

static void add_line_scan(Layer *l, Str text, const LineScan *found)
{
    add_matches(l, found->joined.hits);
    FOR_EACH (run, found->encoded)
        read_encoded(l, text, run);
    if (found->gave_up_at)
        l->gave_up_at = source_span(l, (Span){.start = found->gave_up_at - 1}).start + 1;
}

static void read_unmasked(Layer *l)
{
    Reading reading = unmask(l->arena, l->source.text);
    Source source = {.text = buf_str(&reading.text),
                     .kind = l->source.kind,
                     .frontmatter = reading_from_source(&reading, l->source.frontmatter)};
    if (str_eq(source.text, l->source.text))
        return;
    LineScan found = scan_lines(l->arena, l->reader->scanner, source);
    l->reading = &reading;
    add_matches(l, found.in_lines.hits);
    add_line_scan(l, source.text, &found);
    l->reading = NULL;
}

// Numbers the lines of offsets that come in line order.
typedef struct {
    Str text;
    size_t counted, line_feeds;
} LineCounter;

static size_t line_of(LineCounter *counter, size_t at)
{
    counter->line_feeds += str_count(str_skip(str_take(counter->text, at), counter->counted), '\n');
    counter->counted = MAX(counter->counted, at);
    return counter->line_feeds + 1;
}

// From the start of the match's line to the end of the line that holds `last`, within limits.
static Hit quote(Arena *arena, Str text, Hit hit, size_t last)
{
    size_t from = hit.start - MIN(hit.start, LONGEST_QUOTE / 2);
    from += str_find_last(str_skip(str_take(text, hit.start), from), '\n') + 1;
    Str rest = str_take(str_skip(text, last), LONGEST_QUOTE);
    size_t line_end = last + str_cut(&rest, '\n').len;
    Span lines = {.start = from, .end = MAX(line_end, hit.end)};
    // The script that must be run may be named in the next line.
    bool is_widened = hit.threat == THREAT_MANDATORY_RUN && lines.end - from < LONGEST_QUOTE / 4;
    if (is_widened)
        lines = joined_lines(text, lines, JOIN_SENTENCE);
    hit.text = str_take(span_text(text, lines), LONGEST_QUOTE);
    if (is_widened || last > hit.start)
        hit.text = str_swap(arena, hit.text, "\n", ' ');
    hit.text = str_copy(arena, hit.text);
    hit.end = MIN(hit.end - lines.start, hit.text.len);
    hit.start = MIN(hit.start - lines.start, hit.end);
    return hit;
}

static Str hit_key(Arena *arena, Threat threat, size_t line, bool is_quoted)
{
    return fmt(arena, "{} {} {}", (size_t)threat, line, (size_t)is_quoted);
}

// Whether a hit of the same threat, and no weaker, is in one of its lines.
static bool is_known(const Layer *l, const Map *known, Extra extra, size_t line)
{
    Str covered = span_text(l->source.text, extra.span);
    size_t last = line + str_count(str_take(covered, LONGEST_QUOTE), '\n');
    Arena scratch = {0};
    bool found = false;
    for (; line <= last && !found; line++)
        found = map_get(known, hit_key(&scratch, extra.hit.threat, line, false)) ||
                map_get(known, hit_key(&scratch, extra.hit.threat, line, extra.hit.is_quoted));
    arena_free(&scratch);
    return found;
}

static int by_start(const void *a, const void *b)
{
    return ORDER(((const Extra *)a)->span.start, ((const Extra *)b)->span.start);
}

static int by_line(const void *a, const void *b)
{
    return ORDER(((const Hit *)a)->line, ((const Hit *)b)->line);
}

static void place_extras(Arena *arena, Layer *l, Scan *scan)
{
    Map known = {0};
    FOR_EACH (hit, scan->hits)
        map_add(l->arena, &known, hit_key(l->arena, hit.threat, hit.line, hit.is_quoted));
    SORT(l->extras, by_start);
    LineCounter counter = {.text = l->source.text};
    FOR_EACH (extra, l->extras) {
        Hit hit = extra.hit;
        hit.line = line_of(&counter, extra.span.start);
        if (is_known(l, &known, extra, hit.line))
            continue;
        map_add(l->arena, &known, hit_key(l->arena, hit.threat, hit.line, hit.is_quoted));
        if (hit.origin.len) {
            hit = copy_hit(arena, hit, hit.origin);
        } else {
            hit.start = extra.span.start;
            hit.end = extra.span.end;
            hit = quote(arena, l->source.text, hit, hit.end);
        }
        PUSH(arena, scan->hits, hit);
    }
    SORT(scan->hits, by_line);
}

static Scan read_text(Arena *arena, Reader *r, Source source)
{
    Arena scratch = {0};
    Layer layer = {.arena = &scratch, .reader = r, .source = source};
    LineScan found = scan_lines(&scratch, r->scanner, source);
    add_line_scan(&layer, source.text, &found);
    if (found.has_disguise)
        read_unmasked(&layer);

    Scan scan = {.unread = layer.unread};
    LineCounter counter = {.text = source.text};
    FOR_EACH (hit, found.in_lines.hits) {
        hit.line = line_of(&counter, hit.start);
        PUSH(arena, scan.hits, quote(arena, source.text, hit, hit.start));
    }
    if (layer.extras.len)
        place_extras(arena, &layer, &scan);
    if (layer.gave_up_at)
        scan.gave_up_at = text_line_at(source.text, layer.gave_up_at - 1);
    if (layer.unread_at) {
        scan.unread.cause = str_copy(arena, layer.unread.cause);
        scan.unread.line = text_line_at(source.text, layer.unread_at - 1);
    }
    arena_free(&scratch);
    return scan;
}

static Scan read_content(Arena *arena, Reader *r, Str bytes, Content content)
{
    if (content == CONTENT_ARCHIVE) {
        if (r->layers == MOST_LAYERS)
            return (Scan){.unread = too_deep()};
        r->layers++;
        Scan scan = read_archive(arena, r, bytes);
        r->layers--;
        return scan;
    }
    Arena scratch = {0};
    Source source = {.text = text_decode(&scratch, bytes),
                     .kind = content == CONTENT_SCRIPT ? IN_SCRIPT : IN_PROSE};
    Scan scan = read_text(arena, r, source);
    Error error = text_decoding_error(&scratch, bytes);
    if (failed(error)) {
        scan.unread = error;
        scan.unread.cause = str_copy(arena, error.cause);
    }
    arena_free(&scratch);
    return scan;
}

typedef struct {
    Arena *arena;
    Reader *reader;
    Matches matches;
    Scan scan;
} Unpacking;

static void read_member(void *state, Str path, Str bytes)
{
    Unpacking *u = state;
    Arena scratch = {0};
    Content content = classify_content(path, bytes);
    Str name = str_take(path, LONGEST_NAME);
    Scan scan = {0};
    if (content_is_read(content))
        scan = read_content(&scratch, u->reader, bytes, content);
    if (!u->scan.program.len && (content_is_compiled(content) || scan.program.len))
        u->scan.program = str_copy(u->arena, name);
    Error error = why_unread(scan);
    if (failed(error) && !failed(u->scan.unread))
        u->scan.unread =
            (Error){.cause = fmt(u->arena, "in '{}', {}", name, error.cause), .kind = error.kind};
    FOR_EACH (hit, scan.hits) {
        if (!has_room_for(&u->matches, hit))
            continue;
        Str origin = fmt(&scratch, hit.line ? "in {}:{}" : "in {}", name, hit.line);
        hit.in_script |= content == CONTENT_SCRIPT;
        hit.line = 0;
        PUSH(u->arena, u->scan.hits, copy_hit(u->arena, hit, origin));
    }
    arena_free(&scratch);
}

static Scan read_archive(Arena *arena, Reader *r, Str bytes)
{
    Unpacking unpacking = {.arena = arena, .reader = r};
    Error error = archive_visit(arena, bytes, &r->budget, read_member, &unpacking);
    if (error.kind == ERROR_LIMIT)
        error = too_large();
    TRY(unpacking.scan.unread, error);
    return unpacking.scan;
}

static Reader new_reader(Scanner *scanner, size_t size)
{
    return (Reader){.scanner = scanner, .budget = MIN(size * MOST_GROWTH, MOST_UNPACKED)};
}

Scan scan_text(Arena *arena, Scanner *scanner, Str text, TextKind kind, size_t frontmatter)
{
    Reader reader = new_reader(scanner, text.len);
    return read_text(arena, &reader,
                     (Source){.text = text, .kind = kind, .frontmatter = frontmatter});
}

Scan scan_file_content(Arena *arena, Scanner *scanner, Str bytes, Content content)
{
    Reader reader = new_reader(scanner, bytes.len);
    return read_content(arena, &reader, bytes, content);
}
