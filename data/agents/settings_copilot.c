// What Copilot CLI accepts in a settings file, from its documentation.
#include "settings_shapes.h"

// clang-format off

#define MISNOMERS_OF_COPILOT MISNOMERS( \
    {"skillOverrides", .advice = "List the skills under 'disabledSkills'"}, \
    {"disabledMcpjsonServers", "disabledMcpServers"})
// Those that a repository may set too.
#define SHARED_FIELDS \
    FLAG("disableAllHooks"), FLAG("includeCoAuthoredBy"), FLAG("respectGitignore"), \
    TEXT("contextTier"), TEXT("effortLevel"), TEXT("model"), CHOICE("mergeStrategy", "rebase merge"), \
    TEXTS("companyAnnouncements"), TEXTS("deniedUrls"), TEXTS("disabledMcpServers"), TEXTS("disabledSkills"), \
    {"enabledPlugins", MAP_OF(&A_BOOLEAN)}, TABLE("extraKnownMarketplaces")

const Shape COPILOT_PROJECT_SETTINGS_SHAPE = {
    .name = "an object", .kinds = KIND(MAP), .ignores_others = true, .fields = FIELDS(SHARED_FIELDS),
    .more_keys = JUDGED_ELSEWHERE " $schema hooks", .misnomers = MISNOMERS_OF_COPILOT,
};

const Shape COPILOT_SETTINGS_SHAPE = {
    .name = "an object", .kinds = KIND(MAP), .ignores_others = true,
    .fields = FIELDS(
        SHARED_FIELDS,
        FLAG("askUser"), FLAG("autoUpdate"), FLAG("bashEnv"), FLAG("beep"), FLAG("beepOnSchedule"),
        FLAG("compactPaste"), FLAG("connectors"), FLAG("continueOnAutoMode"), FLAG("copyOnSelect"),
        FLAG("experimental"), FLAG("mouse"), FLAG("pinnedPrompts"), FLAG("remoteExport"),
        FLAG("renderHexColors"), FLAG("renderMarkdown"), FLAG("screenReader"), FLAG("scrollbar"),
        FLAG("shellShortcut"), FLAG("showTimestamps"), FLAG("showTipsOnStartup"), FLAG("stayInAutopilot"),
        FLAG("storeTokenPlaintext"), FLAG("stream"), FLAG("streamerMode"), FLAG("taskbarPresence"),
        FLAG("terminalNotifications"), FLAG("terminalProgress"), FLAG("toolSearch"), FLAG("updateTerminalTitle"),
        TEXT("autoTier"), TEXT("autoUpdatesChannel"), TEXT("colorMode"), TEXT("editorMode"), TEXT("logLevel"),
        TEXT("proxyKerberosServicePrincipal"), TEXT("proxyUrl"), TEXT("theme"), TEXT("transcriptView"),
        TEXT("worktreeBaseRef"), TEXT("worktreePathTemplate"),
        TEXTS("allowedUrls"), TEXTS("enabledMcpServers"), TEXTS("ignoredSkillsLocations"),
        TEXTS("powershellFlags"), TEXTS("skillDirectories"),
        TABLE("customAgents"), TABLE("dynamicRetrieval"), TABLE("footer"), TABLE("ide"), TABLE("permissions"),
        TABLE("sandbox"), TABLE("statusLine"), TABLE("subagents"), TABLE("tabs"),
        NUMBER("commandHistoryMaxSize"), CHOICE("banner", "always once never")),
    .more_keys = JUDGED_ELSEWHERE " $schema hooks keepAlive remote remoteSessions sidebar",
    .misnomers = MISNOMERS_OF_COPILOT,
};

// clang-format on
