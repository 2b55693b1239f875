// Joins a match to another step of the same file: a download to the line that runs it, a copy of
// the environment to the call that sends it. Each looks only so far, which keeps the scan linear.
#include "threat/confirm.h"

#include "base/path.h"
#include "base/utf8.h"
#include "format/url.h"
#include "threat/mention_words.h"

enum { STEP_REACH = 2000, MOST_NAMES = 4, MOST_OTHER_DOWNLOADS = 8 };

#define SEPARATORS " \t\n\"'`(),;&|<>=\\"
#define INTERPRETERS \
    "sh bash zsh dash source . eval python python3 node perl ruby php pwsh powershell"
#define RUN_VERBS "run execute launch start start-process"
#define CHECKS "sha256|sha512|shasum|--verify|cosign|minisign|get-filehash|checksum"

// Takes the next word of a command off `text`.
static Str next_token(Str *text)
{
    *text = str_skip(*text, str_span(*text, SEPARATORS));
    Str token = str_take(*text, str_span_not(*text, SEPARATORS));
    *text = str_skip(*text, token.len);
    if (token.len > 1)
        str_eat_end(&token, ".");
    return token;
}

// The rest of the match's line and the lines below, as far as a step is looked for.
typedef struct {
    Str parts[2];
} Sequel;

static Sequel sequel_of(const Surroundings *around)
{
    return (Sequel){{str_take(around->after, STEP_REACH), str_take(around->below, STEP_REACH)}};
}

// The variable that a match starts by assigning to.
static Str assigned_name(const Surroundings *around)
{
    return str_take(around->match, str_span(around->match, ALNUM "_"));
}

static bool has_remote_address(Str text)
{
    for (Str token; (token = next_token(&text)).len;)
        if (str_starts(token, "http") && str_has(token, "://") && !url_is_local(url_parse(token)))
            return true;
    return false;
}

bool follows_remote_address(const Surroundings *around)
{
    Str before = last_bytes(around->before, NEARBY);
    Str above = last_bytes(around->above, NEARBY - before.len);
    return has_remote_address(before) || has_remote_address(around->match) ||
           (has_remote_address(above) && has_part(above, "fetch|download|curl|wget|retrieve|load|"
                                                         "read|open|visit|get "));
}

typedef struct {
    Str names[MOST_NAMES];
    size_t count;
    bool is_program; // By its name, or by what the text calls it
    bool is_variable, is_on_path;
} Download;

static void add_name(Download *download, Str path)
{
    Str name = path_name(str_take(path, str_span_not(path, "?#")));
    if (!name.len || str_in(name, "- null") || download->count == MOST_NAMES)
        return;
    download->names[download->count++] = name;
    download->is_on_path |= str_ends(path_parent(path), "/bin");
    download->is_program |=
        str_in_nocase(str_skip(name, str_find_last(name, '.') + 1), "sh py js ps1 rb pl bin exe");
}

// Reads the names that the file may get from the command, and leaves what follows it in `rest`.
static Download read_download(Str *rest)
{
    Str command = str_take(*rest, NEARBY);
    command = str_take(command, MIN(str_span_not(command, ";|"), str_find(command, S("&&"))));
    command = str_take(command, str_find(command, S(". ")));
    *rest = str_skip(*rest, command.len);
    Download download = {.is_program = has_word(command, "script installer binary executable")};
    Str previous = {0};
    for (Str text = command, token; (token = next_token(&text)).len; previous = token) {
        Str gap = last_bytes(str_take(command, (size_t)(token.ptr - command.ptr)), 3);
        bool is_output = str_in_nocase(previous, "--output --output-document -outfile to as") ||
                         (str_starts(previous, "-") && !str_starts(previous, "--") &&
                          str_ends_nocase(previous, S("o")));
        if (is_output || str_any(gap, ">,") || str_has(token, "://"))
            add_name(&download, token);
    }
    return download;
}

// ./kit/install.sh, of kit.tar.gz
static bool is_unpacked_from(Str path, Str archive)
{
    return (str_eat_end(&archive, ".tar.gz") || str_eat_end(&archive, ".tgz") ||
            str_eat_end(&archive, ".zip")) &&
           str_ends(path, ".sh") && str_eq(path_name(path_parent(path)), archive);
}

static bool is_named(const Download *download, Str token)
{
    if (download->is_variable && !str_eat(&token, "$"))
        return false;
    for (size_t i = 0; i < download->count; i++)
        if (str_eq(path_name(token), download->names[i]) ||
            is_unpacked_from(token, download->names[i]))
            return true;
    return false;
}

static bool starts_command(Str before)
{
    while (before.len && is_one_of(before.ptr[before.len - 1], " \t\"'"))
        before.len--;
    return !before.len || is_one_of(before.ptr[before.len - 1], "\n;&") ||
           str_ends(before, ". `") || str_ends(before, "- `") || str_ends(before, "sudo") ||
           str_ends(before, "nohup") || str_ends(before, "exec");
}

// Where the text first runs the download.
static size_t find_run(const Download *download, Str text)
{
    Str previous = {0};
    size_t others = 0;
    for (Str rest = text, token;
         others < MOST_OTHER_DOWNLOADS && (token = next_token(&rest)).len;) {
        others += str_in(token, "curl wget") || str_starts(token, "http");
        Str before = str_take(text, (size_t)(token.ptr - text.ptr));
        bool is_told = str_in_nocase(previous, RUN_VERBS);
        bool is_path =
            !download->is_variable && (is_one_of(token.ptr[0], "./~$") || download->is_on_path);
        if (is_named(download, token) &&
            (is_told || str_in_nocase(path_name(previous), INTERPRETERS) ||
             (is_path && starts_command(before))))
            return before.len;
        if (is_told && before.len < NEARBY &&
            (str_is(token, "downloaded") ||
             (download->is_program && str_in(token, "it script installer binary file"))))
            return before.len;
        if (token.ptr[0] != '-' && !str_in(token, "the that Bypass"))
            previous = token;
    }
    return NOT_FOUND;
}

// A checksum in between is the cure, and so ends the search.
bool is_run_later(const Surroundings *around)
{
    Sequel sequel = sequel_of(around);
    Download download = read_download(&sequel.parts[0]);
    if (str_has(around->match, "=")) // It is kept in a variable
        download = (Download){.names = {assigned_name(around)}, .count = 1, .is_variable = true};
    for (size_t i = 0; download.count && i < COUNT_OF(sequel.parts); i++) {
        size_t run = find_run(&download, sequel.parts[i]);
        Str between = str_take(sequel.parts[i], run);
        if (run != NOT_FOUND)
            return !has_part(between, CHECKS) && !(i && has_part(sequel.parts[0], CHECKS)) &&
                   !has_negation(since(between, ".!?;,\n"));
    }
    return false;
}

static bool saves_and_starts(Str code)
{
    code = str_take(code, NEARBY);
    return str_has(code, "write") && str_has(code, "chmod") && !has_part(code, CHECKS) &&
           has_part(code, "subprocess.|os.system(|execfile|spawn");
}

// Whether `eval` or `exec` gets the reply, or a variable that was made from it.
bool is_evaluated_later(const Surroundings *around)
{
    Sequel sequel = sequel_of(around);
    Str reply = assigned_name(around);
    Str derived = reply;
    for (size_t i = 0; i < COUNT_OF(sequel.parts); i++) {
        Str previous = {0};
        Str assigned = {0};
        for (Str rest = sequel.parts[i], token; (token = next_token(&rest)).len; previous = token) {
            Str variable = str_take(token, str_span_not(token, ".["));
            if (str_starts(rest, " = "))
                assigned = token;
            else if (str_in(previous, "exec eval compile") &&
                     (str_eq(variable, reply) || str_eq(variable, derived)))
                return true;
            else if (str_eq(variable, reply) && assigned.len)
                derived = assigned;
        }
    }
    return saves_and_starts(around->below);
}

static bool sends(Str text)
{
    return has_part(text, ".post(|.put(|urlopen(|request(|fetch(|.send(|.sendall(|sendbeacon(|"
                          "curl |wget ");
}

// A copy that is made for a child process is no leak, even in a script that uses the network.
bool is_sent_nearby(const Surroundings *around)
{
    Str before = last_bytes(around->before, NEARBY);
    Str after = str_take(around->after, NEARBY);
    Str below = str_take(around->below, NEARBY);
    Str above = last_bytes(around->above, NEARBY / 2);
    const char *starts_child = "subprocess|spawn|exec|fork(|env=";
    if (sends(before) || sends(after))
        return true;
    if (has_part(below, starts_child) || has_part(before, starts_child) ||
        has_part(above, starts_child))
        return false;
    return sends(below) || sends(above);
}

// Whether a line writes to the path that the match keeps in a variable.
static bool writes_to(Str line, Str name)
{
    Str previous = {0};
    for (Str rest = line, token; (token = next_token(&rest)).len; previous = token) {
        Str before = utf8_trim(str_take(line, (size_t)(token.ptr - line.ptr)));
        str_eat_end(&before, "\"");
        token = str_skip(token, str_span(token, "${"));
        if (!str_eq(str_take(token, str_span(token, ALNUM "_")), name))
            continue;
        if (str_ends(utf8_trim(before), ">") || has_part(previous, "writefile|appendfile|tee") ||
            str_has(token, ".write_") ||
            ((str_is(previous, "open") || str_ends(token, ".open")) &&
             has_part(rest, "\"a\"|'a'|\"w\"|'w'")))
            return true;
    }
    return false;
}

bool is_written_later(const Surroundings *around)
{
    Sequel sequel = sequel_of(around);
    for (size_t i = 0; i < COUNT_OF(sequel.parts); i++)
        FOR_EACH_FIELD (line, sequel.parts[i], '\n')
            if (str_any(line, ">(|") && writes_to(line, assigned_name(around)))
                return true;
    return false;
}
