// Shorthand for the shapes of settings files.
#pragma once

#include "model/rules/settings.h"

// clang-format off
#define ONE_OF(choices) SHAPE("one of [" choices "]", KIND(STRING), .words = (choices))
#define OBJECT(...) SHAPE("an object", KIND(MAP), .fields = FIELDS(__VA_ARGS__))
// One whose keys are all listed, so that any other is worth a word.
#define WHOLE_OBJECT(...) SHAPE("an object", KIND(MAP), .ignores_others = true, .fields = FIELDS(__VA_ARGS__))
#define MAP_OF(shape) SHAPE("an object", KIND(MAP), .others = (shape))
#define LIST_OF(shape) SHAPE("a list", KIND(LIST), .items = (shape))

#define FLAG(key) {key, &A_BOOLEAN}
#define TEXT(key) {key, &A_STRING}
#define TEXTS(key) {key, &STRING_LIST}
#define NUMBER(key) {key, &A_NUMBER}
#define INTEGER(key) {key, SHAPE("a whole number", KIND(INTEGER))}
#define LIST(key) {key, SHAPE("a list", KIND(LIST))}
#define TABLE(key) {key, &AN_OBJECT}
#define CHOICE(key, choices) {key, ONE_OF(choices)}

// Keys of which nothing is said here: those that stand in for comments, and those of the servers.
#define JUDGED_ELSEWHERE "// $comment _comment " SERVER_SETTINGS
// clang-format on
