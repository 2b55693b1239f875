// The state of scan_lines(), shared by the files that do its work.
#pragma once

#include "format/markdown.h"
#include "threat/lines.h"
#include "threat/reading.h"
#include "threat/triggers.h"

// Lines that are read as one, and the rules to run on them.
typedef struct {
    Span lines;
    RuleSet triggered;
} Group;

// What a pattern is given.
typedef struct {
    Str text;
    Span lines;
    const Reading *joined; // NULL for a line as it stands
    bool is_paragraph;
} Subject;

typedef struct {
    Arena *arena;
    Scanner *scanner;
    Str text;
    TextKind kind;
    size_t frontmatter;
    pcre2_match_data *match;
    size_t line_start, line_end;      // Of the latest place of interest
    Group command, paragraph;         // Around the latest line with a trigger
    RuleSet rules, triggered;         // Those for this kind of text, and those to run on this line
    size_t companion_ends[MAX_RULES]; // Of each rule's latest `with` word
    size_t skip_characters, skip_blobs, skip_tokens; // Offsets up to which those have been judged
    size_t latest_line[THREAT_COUNT][2];             // The end of the latest hit's line, plus one
    size_t latest_use[THREAT_COUNT]; // The start of the latest unquoted hit, plus one
    const char *latest_label;
    MarkdownParts code_blocks;
    bool is_parsed;
    Trigrams trigrams;
    Span in_trigrams; // The part of the text that they are of
    LineScan scan;
} Pass;

// subjects.c: these run the rules that were triggered, and clear them.
void finish_line(Pass *p);
void finish_group(Pass *p, Group *group);

// matching.c
// `trigrams` must be those of the subject's lines.
void try_rule(Pass *p, size_t index, Subject subject);
// It is in the latest line.
void add_hit(Pass *p, Hit hit);

// surroundings.c
// `match` is in the subject's text.
Stance stance_of_match(Pass *p, const Rule *rule, Subject subject, Span match);
// NULL if there is none.
const MarkdownPart *code_block_at(Pass *p, size_t at);
