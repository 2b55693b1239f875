// A reader remembers how far it has searched, so a line that arrives in many pieces is searched
// once.
#include "format/stream.h"

#include "format/text.h"

bool stream_next_line(LineReader *reader, Buf *bytes, const char *ends, Str *line)
{
    if (reader->after_cr && reader->start < bytes->len) {
        if (bytes->ptr[reader->start] == '\n')
            reader->start++;
        reader->searched = reader->start;
        reader->after_cr = false;
    }
    size_t end = reader->searched + str_span_not(str_skip(buf_str(bytes), reader->searched), ends);
    if (end == bytes->len) {
        buf_drop(bytes, reader->start);
        reader->start = 0;
        reader->searched = bytes->len;
        return false;
    }
    *line = (Str){bytes->ptr + reader->start, end - reader->start};
    reader->after_cr = bytes->ptr[end] == '\r';
    reader->searched = reader->start = end + 1;
    return true;
}

EventReader event_reader_new(Arena *arena)
{
    return (EventReader){.type = buf_new(arena), .data = buf_new(arena), .last_id = buf_new(arena)};
}

static void replace(Buf *buf, Str text)
{
    buf->len = 0;
    buf_add(buf, text);
}

static void read_field(EventReader *reader, Str value)
{
    enum { MOST_RETRY_DIGITS = 9 };
    Str name = str_cut(&value, ':');
    str_eat(&value, " ");
    if (str_is(name, "data"))
        PUT(&reader->data, "{}\n", value);
    else if (str_is(name, "event"))
        replace(&reader->type, value);
    else if (str_is(name, "id"))
        replace(&reader->last_id, value);
    else if (str_is(name, "retry") && str_all(value, DIGITS) && value.len <= MOST_RETRY_DIGITS)
        reader->retry_ms = str_to_count(value);
}

bool stream_next_event(EventReader *reader, Buf *bytes)
{
    for (Str line; stream_next_line(&reader->lines, bytes, "\r\n", &line);
         reader->has_begun = true) {
        if (reader->is_complete)
            reader->type.len = reader->data.len = 0;
        if (!reader->has_begun)
            str_eat(&line, BOM);
        reader->is_complete = !line.len;
        if (line.len)
            read_field(reader, line);
        if (reader->is_complete && reader->data.len > 1) {
            reader->data.len--;
            return true;
        }
    }
    return false;
}
