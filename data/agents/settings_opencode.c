// What OpenCode accepts in opencode.json, from its source. In 1.19.5 a wrong type or choice made it
// exit, and an unknown key did nothing.
#include "model/rules/subagents.h"
#include "settings_shapes.h"

// clang-format off

#define ACTIONS "allow ask deny"
#define ACTION_OR_MAP(shape) SHAPE("one of [" ACTIONS "]", KIND(STRING) | KIND(MAP), .words = ACTIONS, .others = (shape))
#define FLAG_OR_TABLE(key) {key, SHAPE("true, false or an object", KIND(BOOL) | KIND(MAP))}

const Shape OPENCODE_SETTINGS_SHAPE = {
    .name = "an object", .kinds = KIND(MAP), .ignores_others = true,
    .fields = FIELDS(
        TEXT("$schema"), TEXT("default_agent"), TEXT("model"), TEXT("shell"), TEXT("small_model"), TEXT("username"),
        FLAG("autoshare"), FLAG("snapshot"), FLAG_OR_TABLE("formatter"), FLAG_OR_TABLE("lsp"), LIST("plugin"),
        TEXTS("disabled_providers"), TEXTS("enabled_providers"), TEXTS("instructions"),
        TABLE("attachment"), TABLE("enterprise"), TABLE("experimental"), TABLE("server"),
        CHOICE("logLevel", "DEBUG INFO WARN ERROR"), CHOICE("share", "manual auto disabled"),
        {"permission", ACTION_OR_MAP(ACTION_OR_MAP(ONE_OF(ACTIONS)))},
        {"tools", SHAPE("an object of true and false", KIND(MAP), .others = &A_BOOLEAN)},
        {"agent", MAP_OF(&OPENCODE_SUBAGENT_SHAPE)}, {"mode", MAP_OF(&OPENCODE_SUBAGENT_SHAPE)}, {"provider", MAP_OF(&AN_OBJECT)},
        {"autoupdate", SHAPE("true, false or \"notify\"", KIND(BOOL) | KIND(STRING), .words = "true false notify")},
        {"command", MAP_OF(OBJECT({"template", &A_STRING, .required = true}, TEXT("agent"), TEXT("description"), TEXT("model"), FLAG("subtask")))},
        {"compaction", OBJECT(FLAG("auto"), FLAG("prune"), NUMBER("reserved"))},
        {"skills", SHAPE("an object", KIND(MAP) | KIND(LIST), .fields = FIELDS(TEXTS("paths"), TEXTS("urls")))},
        {"tool_output", OBJECT(NUMBER("max_bytes"), NUMBER("max_lines"))}, {"watcher", OBJECT(TEXTS("ignore"))}),
    .more_keys = JUDGED_ELSEWHERE " keybinds layout reference references subagent_depth theme tui",
    .misnomers = MISNOMERS(
        {"permissions", .advice = "Write the rules under 'permission', as in {\"bash\": {\"rm *\": \"deny\"}}"},
        {"hooks", .advice = "Write a plugin in .opencode/plugins instead"}),
};

// clang-format on
