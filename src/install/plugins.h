// How dangerous the plugins of a source look. Nothing is run or fetched, and no ack has a say.
#pragma once

#include "install/assessment.h"
#include "resolve/authored.h"

typedef struct {
    Str name;
    Str path;               // Of its folder in the source
    const Loadout *loadout; // Its root is that folder
    Findings findings;      // As the checks gave them
    Assessments parts;      // One for each skill, subagent or command with findings, and the rest
    Strs unread;            // What it has or names that was not judged, as clauses
    size_t score;           // Of its worst part
    Recommendation verdict;
} PluginAssessment;

// A marketplace's entry that could not be looked into.
typedef struct {
    Str name, reason;
} UnseenPlugin;

typedef struct {
    VEC(const PluginAssessment *) assessed; // The riskiest first
    VEC(UnseenPlugin) unseen;
} PluginAssessments;

PluginAssessments assess_plugins(const Context *context, const PluginSource *source);

// Its skills, commands or subagents, each file once.
Assets plugin_assets(Arena *arena, const PluginAssessment *plugin, ItemKind kind);
// The ids of the checks that weigh on it.
Strs plugin_codes(Arena *arena, const PluginAssessment *plugin);
