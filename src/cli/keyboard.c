// Puts the terminal in raw mode and reads keys. The signals that would end the process are blocked
// except during the wait for a key, where they count as KEY_QUIT.
#include "cli/keyboard.h"

#include "base/utf8.h"
#include "cli/terminal.h"

#include <sys/select.h>
#include <unistd.h>

enum { CONTROL_C = 3, CONTROL_D = 4, BACKSPACE = 8, DELETE = 127 };

static const int STOPPING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGPIPE};

static void interrupt_the_wait(int number)
{
    (void)number;
}

Keyboard keyboard_open(void)
{
    Keyboard keyboard = {0};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(STOPPING_SIGNALS); i++) {
        sigaddset(&held, STOPPING_SIGNALS[i]);
        sigaction(STOPPING_SIGNALS[i], &(struct sigaction){.sa_handler = interrupt_the_wait}, NULL);
    }
    sigprocmask(SIG_BLOCK, &held, &keyboard.usual_mask);

    tcgetattr(STDIN_FILENO, &keyboard.usual_mode);
    struct termios raw = keyboard.usual_mode;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    return keyboard;
}

void keyboard_close(const Keyboard *keyboard)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &keyboard->usual_mode);
    sigprocmask(SIG_SETMASK, &keyboard->usual_mask, NULL);
    for (size_t i = 0; i < COUNT_OF(STOPPING_SIGNALS); i++)
        sigaction(STOPPING_SIGNALS[i], &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
}

int keyboard_key(const Keyboard *keyboard)
{
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    unsigned char key = 0;
    // The signals are let through only during this wait.
    if (pselect(STDIN_FILENO + 1, &input, NULL, NULL, NULL, &keyboard->usual_mask) < 0 ||
        read(STDIN_FILENO, &key, 1) != 1)
        return KEY_QUIT;
    if (key == CONTROL_C || key == CONTROL_D)
        return KEY_QUIT;
    return key;
}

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

bool keyboard_line(const Keyboard *keyboard, Buf *line)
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
