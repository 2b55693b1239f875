// A header that is wrong says nothing of where its message ends. So it is reported once, and the
// reader goes on at the next "Content-Length:", wherever that stands.
#include "lsp/frames.h"

#define LENGTH_FIELD "Content-Length:"

enum { LONGEST_HEADER = 4096 };

typedef enum { HEADER_INCOMPLETE, HEADER_WHOLE, HEADER_BAD } HeaderState;

typedef struct {
    HeaderState state;
    size_t size;   // In bytes, as far as it was read
    size_t length; // Of the body
} Header;

static bool is_field(Str line)
{
    size_t name = str_span(line, ALNUM "-");
    return name && str_at(line, name) == ':';
}

// False if it is that field, but has no number.
static bool read_length(Str line, size_t *length, bool *has_length)
{
    if (!str_eq_nocase(str_take(line, strlen(LENGTH_FIELD)), S(LENGTH_FIELD)))
        return true;
    Str value = str_skip(line, strlen(LENGTH_FIELD));
    value = str_skip(value, str_span(value, " \t"));
    size_t digits = str_span(value, DIGITS);
    *length = str_to_count(value);
    *has_length = true;
    return digits && *length != SIZE_MAX &&
           digits + str_span(str_skip(value, digits), " \t") == value.len;
}

static Header read_header(Str bytes)
{
    Header header = {.state = HEADER_BAD};
    bool has_length = false;
    for (Str rest = str_take(bytes, LONGEST_HEADER); str_has(rest, "\n");) {
        Str line = str_cut(&rest, '\n');
        size_t size = line.len + 1;
        str_eat_end(&line, "\r");
        if (line.len && (!is_field(line) || !read_length(line, &header.length, &has_length)))
            return header;
        header.size += size;
        if (line.len)
            continue;
        if (has_length)
            header.state = HEADER_WHOLE;
        return header;
    }
    if (bytes.len < LONGEST_HEADER)
        header.state = HEADER_INCOMPLETE;
    return header;
}

static Str unread(const FrameReader *reader, const Buf *bytes)
{
    return str_skip(buf_str(bytes), reader->start);
}

// Passes over all that cannot start a message. False if more of that may come.
static bool find_start(FrameReader *reader, const Buf *bytes)
{
    size_t skipped = MIN(reader->to_skip, unread(reader, bytes).len);
    reader->start += skipped;
    reader->to_skip -= skipped;
    if (reader->is_lost) {
        Str rest = unread(reader, bytes);
        size_t field = str_find(rest, S(LENGTH_FIELD));
        reader->is_lost = field == NOT_FOUND;
        // The field's name may have arrived in part.
        reader->start += reader->is_lost ? rest.len - MIN(rest.len, strlen(LENGTH_FIELD)) : field;
    }
    if (reader->to_skip || reader->is_lost)
        return false;
    reader->start += str_span(unread(reader, bytes), "\r\n");
    return true;
}

static bool take_frame(FrameReader *reader, const Buf *bytes, Frame *frame)
{
    Str rest = unread(reader, bytes);
    Header header = read_header(rest);
    if (header.state == HEADER_INCOMPLETE)
        return false;
    if (header.state == HEADER_BAD) {
        reader->start += MAX(header.size, 1);
        reader->is_lost = true;
        *frame = (Frame){.fault = "a message starts with Content-Length and an empty line"};
        return true;
    }
    if (header.length > LONGEST_MESSAGE) {
        reader->start += header.size;
        reader->to_skip = header.length;
        *frame = (Frame){.fault = "the message is over the limit of 64 MiB"};
        return true;
    }
    if (rest.len - header.size < header.length)
        return false;
    reader->start += header.size + header.length;
    *frame = (Frame){.body = str_take(str_skip(rest, header.size), header.length)};
    return true;
}

bool frame_next(FrameReader *reader, Buf *bytes, Frame *frame)
{
    if (find_start(reader, bytes) && take_frame(reader, bytes, frame))
        return true;
    if (reader->start)
        buf_drop(bytes, reader->start);
    reader->start = 0;
    return false;
}
