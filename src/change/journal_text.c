// A journal has one fact a line: a word, and then fields that are separated by spaces. Paths and
// labels are percent-encoded, since they may hold any bytes.
#include "change/journal_text.h"

#include "format/url.h"

#define FIRST_LINE "loadout-journal 2\n"

static const char *const RENAME_NAMES[] = {[RENAME_PLACE] = "place",
                                           [RENAME_REPLACE] = "replace",
                                           [RENAME_MOVE] = "move",
                                           [RENAME_BACK_UP] = "backup",
                                           [RENAME_DISCARD] = "discard"};

static const char *const EXPECTED_NAMES[] = {[EXPECT_NOTHING] = "nothing",
                                             [EXPECT_FILE] = "file",
                                             [EXPECT_TREE] = "tree",
                                             [EXPECT_LINK] = "link",
                                             [EXPECT_ANYTHING] = "anything"};

static Str encoded(const Buf *out, Str text)
{
    return percent_encoded(out->arena, text, "/");
}

static void write_identity(Buf *out, Expected identity, unsigned mode)
{
    PUT(out, " {} {} {}", EXPECTED_NAMES[identity.kind], identity.hash, mode);
}

static void write_rename(Buf *out, const Rename *step)
{
    PUT(out, "{} {} {} {}", RENAME_NAMES[step->kind], encoded(out, step->from),
        encoded(out, step->to), encoded(out, step->spare));
    write_identity(out, step->content.identity, step->content.mode);
    write_identity(out, step->old.identity, step->old.mode);
    PUT(out, " {} {} {}\n", step->old.bytes.start, step->old.bytes.end, step->old.folder);
    if (!step->content.listing)
        return;
    FOR_EACH (file, step->content.listing->files)
        PUT(out, "holds {} {}\n", encoded(out, file.path), file.digest);
}

Str journal_text(const Journal *journal)
{
    const ChangeScope *scope = &journal->scope;
    Buf out = buf_new(journal->context->arena);
    PUT(&out, FIRST_LINE "time {}\n", (size_t)journal->time);
    PUT(&out, "command {} {}\n", encoded(&out, scope->command), encoded(&out, scope->summary));
    PUT(&out, "base {} {}\n", encoded(&out, scope->base), encoded(&out, scope->checkout));
    if (journal->undoes)
        PUT(&out, "undoes {}\n", journal->undoes);
    if (journal->staging.len)
        PUT(&out, "staging {}\n", encoded(&out, journal->staging));
    FOR_EACH (folder, journal->new_folders)
        PUT(&out, "folder {}\n", encoded(&out, folder));
    FOR_EACH (folder, journal->old_folders)
        PUT(&out, "old-folder {}\n", encoded(&out, folder));
    FOR_EACH (step, journal->renames)
        write_rename(&out, &step);
    return buf_str(&out);
}

typedef struct {
    Journal *journal;
    Arena *arena;
    Str fields;    // What is left of the line
    Tree *listing; // Of the latest rename
} Parser;

static Str take_text(Parser *p)
{
    return percent_decoded(p->arena, str_cut(&p->fields, ' '));
}

static size_t take_number(Parser *p)
{
    return str_to_count(str_cut(&p->fields, ' '));
}

static Expected take_identity(Parser *p)
{
    Expected identity = {0};
    Str kind = take_text(p);
    for (size_t i = 0; i < COUNT_OF(EXPECTED_NAMES); i++)
        if (str_is(kind, EXPECTED_NAMES[i]))
            identity.kind = (ExpectedKind)i;
    identity.hash = take_text(p);
    return identity;
}

static void parse_rename(Parser *p, RenameKind kind)
{
    Rename step = {.kind = kind};
    step.from = take_text(p);
    step.to = take_text(p);
    step.spare = take_text(p);
    step.content.identity = take_identity(p);
    step.content.mode = (unsigned)take_number(p);
    step.old.identity = take_identity(p);
    step.old.mode = (unsigned)take_number(p);
    step.old.bytes.start = take_number(p);
    step.old.bytes.end = take_number(p);
    step.old.folder = take_text(p);
    p->listing = NEW(p->arena, Tree);
    step.content.listing = p->listing;
    PUSH(p->arena, p->journal->renames, step);
}

static void parse_listed_file(Parser *p)
{
    TreeFile file = {.path = take_text(p)};
    file.digest = take_text(p);
    PUSH(p->arena, p->listing->files, file);
}

static void parse_line(Parser *p)
{
    Journal *journal = p->journal;
    Str word = str_cut(&p->fields, ' ');
    for (size_t i = 0; i < COUNT_OF(RENAME_NAMES); i++)
        if (str_is(word, RENAME_NAMES[i]))
            parse_rename(p, (RenameKind)i);
    if (str_is(word, "time")) {
        journal->time = (int64_t)take_number(p);
    } else if (str_is(word, "command")) {
        journal->scope.command = take_text(p);
        journal->scope.summary = take_text(p);
    } else if (str_is(word, "base")) {
        journal->scope.base = take_text(p);
        journal->scope.checkout = take_text(p);
    } else if (str_is(word, "undoes")) {
        journal->undoes = take_number(p);
    } else if (str_is(word, "staging")) {
        journal->staging = take_text(p);
    } else if (str_is(word, "folder")) {
        PUSH(p->arena, journal->new_folders, take_text(p));
    } else if (str_is(word, "old-folder")) {
        PUSH(p->arena, journal->old_folders, take_text(p));
    } else if (str_is(word, "holds") && p->listing) {
        parse_listed_file(p);
    }
}

Error journal_parse(Journal *journal, Str text)
{
    Parser p = {.journal = journal, .arena = journal->context->arena};
    if (!str_eat(&text, FIRST_LINE))
        return (Error){.cause = S("it is not a journal that this version of loadout can read")};
    while (str_next(&text, '\n', &p.fields))
        parse_line(&p);
    return (Error){0};
}
