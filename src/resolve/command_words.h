// Splits shell text into simple commands, and those into words.
#pragma once

#include "base/map.h"
#include "resolve/command_line.h"

typedef struct {
    Str text;             // After expansion
    Str written;          // With its variables, and without its quotes
    Str source;           // The part of the command that it was read from
    bool is_unknown;      // Only running the command would tell its text
    bool loses_backslash; // One outside quotes, where it escapes nothing special
} ShellWord;

// A backslash before such a byte escapes nothing, so it was meant to part folders.
bool starts_file_name(char c);

typedef VEC(ShellWord) ShellWords;

typedef enum { THEN_ALWAYS, THEN_AND, THEN_OR, THEN_PIPE } Sequel;

typedef struct {
    ShellWords words; // Without redirections
    Strs nested;      // The commands in its brackets and backticks
    bool writes_file, discards_output;
    Sequel sequel;
} SimpleCommand;

typedef struct {
    Arena *arena;
    Str rest;
    Str folder, git_root;
    Map variables; // ShellWord, by name
    size_t room;   // How many more bytes expansions may add
} ShellReader;

// Takes the next one from `rest`, which always gets shorter.
SimpleCommand read_simple_command(ShellReader *reader);
// For a word that no shell reads: only ${NAME} is special.
ShellWord expand_argument(ShellReader *reader, Str argument);
// False once there is no room, so that variables which double each other cannot fill the memory.
bool spend_room(ShellReader *reader, size_t bytes);
