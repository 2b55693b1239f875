// One trace, as far as it has been read, and the interface between the agents' readers and the
// rest.
//
// A reader is given one record at a time, and keeps no state but the Trace. The cache can therefore
// store a Trace, and go on from the same place once the agent has appended more.
#pragma once

#include "base/error.h"
#include "base/map.h"
#include "format/moment.h"
#include "format/skim.h"

typedef enum { BY_CALL, BY_READING, BY_COMMAND } Detection;

typedef enum {
    USE_COUNTS,
    USE_VOID,         // It failed, or has not been confirmed
    USE_IF_INSTALLED, // The agent has a command of its own by this name
    USE_IS_CONTACT,   // A server's prompt or resource: no tool call, but the server is not idle
} UseStatus;

typedef struct Trace Trace;

typedef struct {
    const Trace *trace;
    Str name;
    Str server;   // Empty for a skill or a subagent
    Str plugin;   // The id of the one that brings it here; set by gather_uses()
    Str file;     // The skill's SKILL.md, if the trace tells
    Str call;     // The id by which its result refers to it
    Str identity; // Shared with its copies in forked sessions; empty if they cannot be told
    Str session, project, query, reasoning;
    Moment time;
    size_t line;
    Detection detection;
    UseStatus status;
    bool sidechain;
    bool is_subagent; // That is what `name` is
} Use;

typedef VEC(Use *) Uses;

typedef enum {
    RECORD_UNKNOWN,
    RECORD_BOOKKEEPING, // Known, but no sign that the conversation can be understood
    RECORD_CONVERSATION,
} RecordKind;

// For a record that is no part of the conversation.
static inline RecordKind bookkeeping_if(bool is_known)
{
    return is_known ? RECORD_BOOKKEEPING : RECORD_UNKNOWN;
}

typedef struct {
    const char *harness;   // As reported
    const char *agent;     // The row of the harness table, if it is another
    const char *files;     // Patterns below each of that row's trace folders, space-separated
    const char *separator; // Between server and tool, if the trace has them as one name
    bool names_by_folder, has_documents; // A document is a .json file that is one record
    bool misses_uses;                    // It cannot show that something is unused
    void (*begin)(Trace *t);
    // Sets the Trace's time and what the record says of its session and project. It is called only
    // for records that matter.
    void (*read_context)(Trace *t, Skim record);
    RecordKind (*read_record)(Trace *t, Skim record);
    Error (*read_database)(Trace *t);
    // A prompt as the person typed it, for an agent that stores a command in markup of its own.
    Str (*as_typed)(Arena *arena, Str query);
    // For a trace that does not record its project: whether its path shows it to be `folder`.
    bool (*path_names_project)(Str path, Str folder);
} TraceReader;

static inline Str reader_agent_id(const TraceReader *reader)
{
    return str(reader->agent ? reader->agent : reader->harness);
}

extern const TraceReader CLAUDE_CODE_READER, CODEX_READER, COPILOT_READER, VSCODE_READER,
    GEMINI_READER, OPENCODE_READER, PI_READER;

// When the agent was at work in one project.
typedef struct {
    Moment first, last;
} Period;

static inline void period_widen(Period *span, Period other)
{
    if (!span->first || other.first < span->first)
        span->first = other.first;
    span->last = MAX(span->last, other.last);
}

// The latest text of a kind. It stays JSON until a use needs it.
typedef struct {
    Buf written;
    Str kept;
} LatestText;

struct Trace {
    Arena *arena;   // For what a use keeps
    Arena *scratch; // Until the next record
    const TraceReader *reader;
    Str path;
    Moment modified;
    Error error;

    Uses uses;
    Map by_call;   // Uses
    Map spans;     // Period, by project
    Moment opened; // The first time in it
    bool has_conversation, has_unknown;
    size_t long_lines;
    size_t awaited; // Calls since the last prompt that have no result yet

    // The context, which lasts from record to record
    Str session, project;
    bool sidechain;
    LatestText query, reasoning;
    Str lineage;     // Codex: the session whose history this one starts with
    size_t own_from; // Codex: the ordinal of the first record that is not inherited
    bool has_items;  // Codex: the newer format

    // The current record
    Skim record;
    size_t line;
    Moment time;
    Str record_id;
    enum { AUTHOR_USER, AUTHOR_AGENT, AUTHOR_SUMMARY } author; // Of text in the user's role
    bool is_examined, is_whole;
};

// For whoever feeds a reader.
void trace_read(Trace *t, Skim record, size_t line);
void trace_keep(Trace *t, Use use);

// For readers. A record that turns out to be torn changes nothing.

// Calls the reader's `read_context`. False for a torn record.
bool trace_examine(Trace *t);
// For `read_context`: takes the usual `timestamp`, and the record's id from `id_key`.
void trace_stamp(Trace *t, Skim record, const char *id_key);
// Leaves the field alone unless `value` is a string with something in it.
void trace_set(Trace *t, Str *field, Skim value);
void trace_query(Trace *t, Skim text);
void trace_reasoning(Trace *t, Skim text);
// Copies the texts, and adds the context. NULL if it has no name or no time.
Use *trace_use(Trace *t, Use use);
// Does nothing unless the name has the form mcp__server__tool.
void trace_mcp_name(Trace *t, Str name, Str call, UseStatus status);
void trace_subagent(Trace *t, Str name, Str call);
Uses trace_uses_of(const Trace *t, Str call);
// The latest use, or NULL.
Use *trace_last_use(const Trace *t);
Str latest_query(Trace *t);
// On one line, and cut short.
Str latest_reasoning(Trace *t);

// A string itself, or the first `text` in a list of blocks.
Skim first_text(Skim content);
// The text of a string under dotted keys, in the scratch arena.
Str trace_text(Trace *t, Skim map, const char *path);
// The start of a string, in the scratch arena.
Str trace_opening(Trace *t, Skim text);
// What lies between two marks; empty if either is missing.
Str text_between(Str text, const char *open, const char *close);

// skill_files.c

// Does nothing unless `path` is some folder's SKILL.md.
void trace_file_read(Trace *t, Str path, Str call);
void trace_path_read(Trace *t, Skim path, Str call);
// Each SKILL.md that a shell command prints. Listing, searching or writing one is no use of it.
void trace_shell_reads(Trace *t, Skim command, Str call);
// A read is named after the frontmatter in `output`, and counts even if a later part of its command
// failed.
void trace_result(Trace *t, Str call, bool succeeded, Skim output);
// The SKILL.md that the line "Base directory for this skill: …" in `text` points to, or "".
Str announced_skill_file(Arena *arena, Str text);
Str skill_folder_name(Str file);
