// Reading and writing records. A journal has one fact a line: a word, and then fields that are
// separated by spaces. Paths are percent-encoded, since they may hold any bytes.
#include "change/journal.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/write.h"
#include "format/url.h"

#define FIRST_LINE "loadout-journal 1"

enum { KEPT_RECORDS = 20, KEY_DIGITS = 32, NUMBER_DIGITS = 4 };

static const char *const JOURNAL_NAMES[] = {[PHASE_STAGING] = "journal-staging",
                                            [PHASE_MOVING] = "journal-moving",
                                            [PHASE_DONE] = "journal"};

static const char *const EXPECTED_NAMES[] = {[EXPECT_NOTHING] = "nothing",
                                             [EXPECT_FILE] = "file",
                                             [EXPECT_TREE] = "tree",
                                             [EXPECT_LINK] = "link",
                                             [EXPECT_ANYTHING] = "anything"};

static int by_number(const void *a, const void *b)
{
    return ORDER(*(const size_t *)a, *(const size_t *)b);
}

Indexes numbered_children(Arena *arena, const Overlay *overlay, Str folder)
{
    enum { MOST_DIGITS = 9 };
    Folders folders = {.arena = arena, .overlay = overlay};
    const Folder *listing = folder_at(&folders, folder);
    Indexes numbers = {0};
    FOR_EACH (child, listing->children)
        if (str_all(child.name, DIGITS) && child.name.len <= MOST_DIGITS)
            PUSH(arena, numbers, str_to_count(child.name));
    SORT(numbers, by_number);
    return numbers;
}

Str numbered_path(Arena *arena, Str folder, size_t number)
{
    Str digits = fmt(arena, "{}", number);
    Str padding = str_skip(S("0000"), MIN(digits.len, NUMBER_DIGITS));
    return fmt(arena, "{}/{}{}", folder, padding, digits);
}

static Str pending_folder(const Context *context, Str base)
{
    Str key = str_take(sha256(context->arena, base), KEY_DIGITS);
    return fmt(context->arena, "{}/.loadout/changes/{}/pending", context->home, key);
}

static Str journal_path(const Journal *journal, Phase phase)
{
    return path_join(journal->context->arena, journal->record, str(JOURNAL_NAMES[phase]));
}

static Str encoded(Arena *arena, Str path)
{
    return percent_encoded(arena, path, "/");
}

static Str journal_text(const Journal *journal)
{
    Arena *arena = journal->context->arena;
    Buf out = buf_new(arena);
    PUT(&out, FIRST_LINE "\nbase {}\n", encoded(arena, journal->base));
    PUT(&out, "time {}\n", (size_t)journal->context->now);
    if (journal->staging.len)
        PUT(&out, "staging {}\n", encoded(arena, journal->staging));
    FOR_EACH (folder, journal->new_folders)
        PUT(&out, "folder {}\n", encoded(arena, folder));
    FOR_EACH (step, journal->renames) {
        PUT(&out, "{} {} {}", step.is_backup ? "backup" : "rename", encoded(arena, step.from),
            encoded(arena, step.to));
        PUT(&out, " {} {} {} {}\n", EXPECTED_NAMES[step.placed.kind], step.placed.hash,
            encoded(arena, step.spare), step.copy);
    }
    return buf_str(&out);
}

static Str take_path(Arena *arena, Str *fields)
{
    return percent_decoded(arena, str_cut(fields, ' '));
}

static Rename parse_rename(Arena *arena, Str fields, bool is_backup)
{
    Rename step = {.is_backup = is_backup};
    step.from = take_path(arena, &fields);
    step.to = take_path(arena, &fields);
    Str kind = str_cut(&fields, ' ');
    for (size_t i = 0; i < COUNT_OF(EXPECTED_NAMES); i++)
        if (str_is(kind, EXPECTED_NAMES[i]))
            step.placed.kind = (ExpectedKind)i;
    step.placed.hash = str_cut(&fields, ' ');
    step.spare = take_path(arena, &fields);
    step.copy = fields;
    return step;
}

static void parse_line(Journal *journal, Str line)
{
    Arena *arena = journal->context->arena;
    Str word = str_cut(&line, ' ');
    if (str_is(word, "staging"))
        journal->staging = take_path(arena, &line);
    else if (str_is(word, "folder"))
        PUSH(arena, journal->new_folders, take_path(arena, &line));
    else if (str_in(word, "rename backup"))
        PUSH(arena, journal->renames, parse_rename(arena, line, str_is(word, "backup")));
}

static Error read_phase(Journal *journal, Phase phase)
{
    FileContent file =
        file_read(journal->context->arena, ON_DISK, journal_path(journal, phase), MAX_TREE_BYTES);
    if (failed(file.error))
        return file.missing ? (Error){0} : file.error;
    journal->phase = phase;
    // A crash may have cut it short, but only before anything was staged.
    if (phase == PHASE_STAGING && !str_ends(file.bytes, "\n"))
        return (Error){0};
    if (!str_eat(&file.bytes, FIRST_LINE "\n"))
        return (Error){.cause = S("it is not a journal that this version of loadout can read")};
    FOR_EACH_FIELD (line, file.bytes, '\n')
        parse_line(journal, line);
    return (Error){0};
}

Error journal_read(const Context *context, Str base, Journal *journal)
{
    *journal = (Journal){.context = context, .base = base};
    Str pending = pending_folder(context, base);
    if (!context->home.len || !file_exists(ON_DISK, pending))
        return (Error){0};
    journal->record = pending;
    Error error = read_phase(journal, PHASE_STAGING);
    TRY(error, read_phase(journal, PHASE_MOVING));
    return TRY(error, read_phase(journal, PHASE_DONE));
}

static bool make_record_folder(const Context *context, Str pending)
{
    if (file_kind(ON_DISK, context->home) != FILE_FOLDER)
        return false;
    make_private_folder(context->arena, path_parent(path_parent(pending)));
    return !failed(make_folders(context->arena, ON_DISK, pending));
}

Error journal_start(Journal *journal)
{
    Arena *arena = journal->context->arena;
    Str pending = pending_folder(journal->context, journal->base);
    journal->phase = PHASE_STAGING;
    if (!make_record_folder(journal->context, pending))
        return (Error){0};
    journal->record = pending;
    Error error = file_create(arena, ON_DISK, journal_path(journal, PHASE_STAGING),
                              journal_text(journal), 0600);
    return TRY(error, folder_flush(arena, ON_DISK, path_parent(pending)));
}

Error journal_enter(Journal *journal, Phase phase)
{
    Arena *arena = journal->context->arena;
    if (!journal->record.len) {
        journal->phase = phase;
        return (Error){0};
    }
    Error error = file_rename(arena, ON_DISK, journal_path(journal, journal->phase),
                              journal_path(journal, phase));
    if (failed(error))
        return error;
    journal->phase = phase;
    return folder_flush(arena, ON_DISK, journal->record);
}

Error journal_keep(Journal *journal)
{
    Arena *arena = journal->context->arena;
    if (!journal->record.len)
        return (Error){0};
    Str folder = path_parent(journal->record);
    Indexes numbers = numbered_children(arena, ON_DISK, folder);
    Str kept = numbered_path(arena, folder, numbers.len ? LAST(numbers) + 1 : 1);
    Error error = file_rename(arena, ON_DISK, journal->record, kept);
    if (failed(error))
        return error;
    journal->record = kept;
    for (size_t i = 0; i + KEPT_RECORDS <= numbers.len; i++)
        remove_all(arena, ON_DISK, numbered_path(arena, folder, numbers.at[i]));
    return error;
}

Error journal_discard(Journal *journal)
{
    if (!journal->record.len)
        return (Error){0};
    return remove_all(journal->context->arena, ON_DISK, journal->record);
}
