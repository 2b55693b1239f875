// A journal as it is stored.
#pragma once

#include "change/journal.h"

Str journal_text(const Journal *journal);
Error journal_parse(Journal *journal, Str text);
