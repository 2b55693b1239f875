// Edits a line from single keypresses.
#include "cli/keyboard.h"

#include "base/utf8.h"

enum { BACKSPACE = 8, DELETE = 127 };

static void erase_character(Buf *line)
{
    size_t end = line->len;
    line->len--;
    while (line->len && (line->ptr[line->len] & 0xC0) == 0x80) // Inside a UTF-8 character
        line->len--;
    size_t width = utf8_width((Str){line->ptr + line->len, end - line->len});
    for (size_t column = 0; column < width; column++)
        print_text(stdout, S("\b \b"));
}

bool keyboard_line(Keyboard *keyboard, Buf *line)
{
    for (int key; (key = keyboard_key(keyboard)) != KEY_QUIT;) {
        if (key == '\n' || key == '\r')
            return true;
        if ((key == BACKSPACE || key == DELETE) && line->len) {
            erase_character(line);
        } else if (key >= ' ' && key != DELETE) {
            buf_char(line, (char)key);
            print_text(stdout, str_skip(buf_str(line), line->len - 1));
        }
    }
    return false;
}
