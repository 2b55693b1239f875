// Where a model's address and credentials come from: the environment, or else the home folder's env
// file. Never from the project.
#pragma once

#include "base/context.h"
#include "base/map.h"
#include "base/process.h"

typedef struct {
    const Context *context;
    Map from_file; // Str, by name
    Error error;   // Why that file could not be read
} Variables;

typedef struct {
    Str name, value;
} Variable;

Variables read_variables(const Context *context);
// The real environment wins, under any of the names. With none set, `name` is the first.
Variable first_set(const Variables *variables, const char *names);
Error missing_variable(const Variables *variables, Str model, Str names);
// What the command in a variable prints. An error never quotes that.
Str command_output(const Context *context, Variable command, Error *error);
// Reads all that a started command prints, and ends it. The error is a clause, such as "failed:
// ...".
Error finish_command(Arena *arena, Process *process);
