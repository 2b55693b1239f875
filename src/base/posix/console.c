// The standard streams as file descriptors, and the terminal in raw mode. While keys are read, the
// signals that would end the process are blocked except during the wait, where they count as
// KEY_QUIT.
#include "base/console.h"

#include "base/disk.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { CONTROL_C = 3, CONTROL_D = 4, READ_SIZE = 64 * 1024 };

static void prepare_process(void)
{
    // A reader that leaves and a file over its quota are errors of one write, not of the process.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    // The first file opened would take the place of a closed stream, and receive what is printed.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY);
#ifdef M_TRIM_THRESHOLD
    // Scratch arenas come and go for every file, and glibc would return their pages each time.
    mallopt(M_TRIM_THRESHOLD, 4 * MIB);
    mallopt(M_MMAP_THRESHOLD, MIB);
    // It would also ask for them a few at a time.
    mallopt(M_TOP_PAD, 2 * MIB);
#endif
}

Startup program_start(Arena *arena, int argc, char **argv, char **variables)
{
    prepare_process();
    Startup startup = {.variables = variables};
    for (int i = 1; i < argc; i++)
        PUSH(arena, startup.arguments, str(argv[i]));
    return startup;
}

bool stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool stream_takes_escapes(FILE *stream)
{
    return stream_is_terminal(stream);
}

size_t stream_columns(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool print_text(FILE *stream, Str text)
{
    if (text.len && fwrite(text.ptr, 1, text.len, stream) != text.len)
        return false;
    return fflush(stream) == 0;
}

// Node gives its children sockets for pipes.
bool input_is_pipe(void)
{
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && (S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode));
}

bool input_wait(int milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

bool input_read(Buf *into)
{
    buf_reserve(into, READ_SIZE);
    ptrdiff_t got = handle_read(STDIN_FILENO, into->ptr + into->len, READ_SIZE);
    into->len += (size_t)MAX(got, 0);
    return got > 0;
}

struct Keyboard {
    struct termios usual_mode;
    sigset_t usual_mask;
};

static const int STOPPING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGPIPE};

static void interrupt_the_wait(int number)
{
    (void)number;
}

Keyboard *keyboard_open(Arena *arena)
{
    Keyboard *keyboard = NEW(arena, Keyboard);
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(STOPPING_SIGNALS); i++) {
        sigaddset(&held, STOPPING_SIGNALS[i]);
        sigaction(STOPPING_SIGNALS[i], &(struct sigaction){.sa_handler = interrupt_the_wait}, NULL);
    }
    sigprocmask(SIG_BLOCK, &held, &keyboard->usual_mask);

    tcgetattr(STDIN_FILENO, &keyboard->usual_mode);
    struct termios raw = keyboard->usual_mode;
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

int keyboard_key(Keyboard *keyboard)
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
