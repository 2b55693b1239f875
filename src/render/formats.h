// The formats besides text, and what they say in common with it.
#pragma once

#include "ops/views.h"
#include "render/findings.h"
#include "render/view.h"

const Value *report_json(Arena *arena, const Result *result);
Str render_sarif(Arena *arena, const Report *report);
Str render_github(Arena *arena, const Report *report);
Str render_html(Arena *arena, const Report *report);
Str render_markdown(Arena *arena, const Report *report);

// lists.c, list_set_up.c and list_json.c

void write_agent_tables(Page *page, const ListResult *list);
// Its instruction files, subagents, hooks, settings files and plugins.
void write_set_up(Page *page, const Agent *agent, bool with_tokens);
const Value *list_json(Arena *arena, const Result *result);

// summary.c

// "3 harnesses, 12 skills", or for `lint` what it found to check.
Str describe_subject(Arena *arena, const Report *report);
// Empty if every agent starts. The findings say why one does not.
Str describe_stopped_agents(Arena *arena, const Loadout *loadout);
// "4 new", "2 acknowledged" and so on.
Strs tally_details(Arena *arena, const Report *report);
// The largest in its parts, and then the others.
Strs describe_bills(Arena *arena, const Loadout *loadout);
// Empty if every server in use has a snapshot.
Str describe_unasked_servers(Arena *arena, const Loadout *loadout);
// "+31" or "-1,200".
Str signed_change(Arena *arena, Delta delta);
const char *change_verb(ChangeKind kind);
// "+31 tokens; description and text"
Str describe_change(Arena *arena, const Change *change);
// The command that accepts a finding.
Str ack_command(Arena *arena, const Report *report, const Finding *finding);
// The one that mends all that has one right answer.
Str fix_all_command(const Report *report);
// Where a finding is: its evidence, or failing that its first file.
Evidences finding_places(Arena *arena, const Finding *finding);
// A path from the top of the repository, as a code host wants it. Empty for one outside.
Str repository_path(const Loadout *loadout, Str path);
