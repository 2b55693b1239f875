// What a project is built with, by the files at its root, and the public skills that go with that.
// The tables are in data/stack.c.
#pragma once

typedef enum {
    STACK_DEPENDENCY = 1,    // package.json depends on `subject`
    STACK_FILE,              // A file matches the pattern `subject`
    STACK_FOLDER,            // The folder `subject` exists
    STACK_MENTION,           // A file that matches `subject` holds `text`, in any case
    STACK_INSTRUCTION_FILES, // There are two or more
} StackTestKind;

// Lists of tests end with a zeroed one, and hold if any one test does.
typedef struct {
    StackTestKind kind;
    const char *subject, *text;
} StackTest;

typedef struct {
    const char *id, *label;
    const StackTest *tests;
} StackSignal;

typedef struct {
    const char *signals; // Ids, space-separated; one is enough
    const char *source;  // For `add`; NULL for the bundled skill
    const char *problem;
    const StackTest *needs; // Further evidence, if any
    const char *name;       // If not its folder's
} Suggestion;

// Each ends with a zeroed row.
extern const StackSignal STACK_SIGNALS[];
extern const Suggestion SUGGESTIONS[];
