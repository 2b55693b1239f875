// What Gemini CLI accepts in a settings file, from its published schema. In 0.72.0 a wrong type
// drew a warning, and the flat keys of early versions were ignored without one.
#include "settings_shapes.h"

// clang-format off

const Shape GEMINI_SETTINGS_SHAPE = {
    .name = "an object", .kinds = KIND(MAP), .ignores_others = true,
    .fields = FIELDS(
        {"general", WHOLE_OBJECT(
            {"checkpointing", OBJECT(FLAG("enabled"))}, FLAG("debugKeystrokeLogging"),
            CHOICE("defaultApprovalMode", "default auto_edit plan"), FLAG("devtools"), FLAG("enableAutoUpdate"),
            FLAG("enableAutoUpdateNotification"), FLAG("enableNotifications"), FLAG("logRagSnippets"),
            NUMBER("maxAttempts"), CHOICE("notificationMethod", "auto osc9 osc777 bell"),
            FLAG("openEditorInNewWindow"), TABLE("plan"), TEXT("preferredEditor"), FLAG("retryFetchErrors"),
            TABLE("sessionRetention"), FLAG("topicUpdateNarration"), FLAG("vimMode"))},
        {"output", WHOLE_OBJECT(
            CHOICE("format", "text json"))},
        {"ui", WHOLE_OBJECT(
            TABLE("accessibility"), FLAG("autoThemeSwitching"), FLAG("collapseDrawerDuringApproval"),
            FLAG("compactToolOutput"), TABLE("customThemes"), TEXTS("customWittyPhrases"), FLAG("debugRainbow"),
            FLAG("dynamicWindowTitle"), CHOICE("errorVerbosity", "low full"), FLAG("escapePastedAtSymbols"),
            TABLE("footer"), FLAG("hideBanner"), FLAG("hideContextSummary"), FLAG("hideFooter"),
            FLAG("hideTips"), FLAG("hideWindowTitle"), FLAG("incrementalRendering"),
            CHOICE("inlineThinkingMode", "off full"), CHOICE("loadingPhrases", "tips witty all off"),
            FLAG("renderProcess"), FLAG("showCitations"), FLAG("showCompatibilityWarnings"),
            FLAG("showHomeDirectoryWarning"), FLAG("showLineNumbers"), FLAG("showMemoryUsage"),
            FLAG("showModelInfoInChat"), FLAG("showShortcutsHint"), FLAG("showSpinner"),
            FLAG("showStatusInTitle"), FLAG("showUserIdentity"), NUMBER("terminalBackgroundPollingInterval"),
            FLAG("terminalBuffer"), TEXT("theme"), FLAG("useAlternateBuffer"), FLAG("useBackgroundColor"))},
        {"ide", WHOLE_OBJECT(
            FLAG("enabled"), FLAG("hasSeenNudge"))},
        {"privacy", WHOLE_OBJECT(
            FLAG("usageStatisticsEnabled"))},
        {"model", WHOLE_OBJECT(
            NUMBER("compressionThreshold"), FLAG("disableLoopDetection"), NUMBER("maxSessionTurns"),
            TEXT("name"), FLAG("skipNextSpeakerCheck"), TABLE("summarizeToolOutput"))},
        {"context", WHOLE_OBJECT(
            NUMBER("discoveryMaxDirs"),
            {"fileFiltering", OBJECT(FLAG("respectGitIgnore"), FLAG("respectGeminiIgnore"),
                FLAG("enableFileWatcher"), FLAG("enableRecursiveFileSearch"), FLAG("enableFuzzySearch"),
                TEXTS("customIgnoreFilePaths"))},
            {"fileName", SHAPE("a string or a list of strings", KIND(STRING) | KIND(LIST), .items = &A_STRING)},
            TEXT("importFormat"), TEXTS("includeDirectories"), FLAG("includeDirectoryTree"),
            FLAG("loadMemoryFromIncludeDirectories"), TEXTS("memoryBoundaryMarkers"))},
        {"tools", WHOLE_OBJECT(
            TEXTS("allowed"), TEXT("callCommand"), TEXTS("confirmationRequired"), TEXTS("core"),
            FLAG("disableLLMCorrection"), TEXT("discoveryCommand"), TEXTS("exclude"), {"sandbox", &ANYTHING},
            TEXTS("sandboxAllowedPaths"), FLAG("sandboxNetworkAccess"), TABLE("shell"),
            NUMBER("truncateToolOutputThreshold"), FLAG("useRipgrep"))},
        {"mcp", WHOLE_OBJECT(
            TEXTS("allowed"), TEXTS("excluded"), TEXT("serverCommand"), {"servers", &ANYTHING})},
        {"security", WHOLE_OBJECT(
            TEXTS("allowedExtensions"),
            {"auth", OBJECT(TEXT("selectedType"), TEXT("enforcedType"), FLAG("useExternal"))},
            FLAG("autoAddToPolicyByDefault"), FLAG("blockGitExtensions"), FLAG("disableAlwaysAllow"),
            FLAG("disableYoloMode"), FLAG("enableConseca"), FLAG("enablePermanentToolApproval"),
            {"environmentVariableRedaction", OBJECT(TEXTS("allowed"), TEXTS("blocked"), FLAG("enabled"))},
            {"folderTrust", OBJECT(FLAG("enabled"))}, FLAG("toolSandboxing"))},
        {"advanced", WHOLE_OBJECT(
            FLAG("autoConfigureMemory"), {"bugCommand", &ANYTHING}, TEXT("dnsResolutionOrder"),
            TEXTS("excludedEnvVars"), FLAG("ignoreLocalEnv"))},
        {"skills", WHOLE_OBJECT(
            TEXTS("disabled"), FLAG("enabled"))},
        {"hooksConfig", WHOLE_OBJECT(
            TEXTS("disabled"), FLAG("enabled"), FLAG("notifications"))},
        TABLE("admin"), TABLE("agents"), TABLE("billing"), TABLE("contextManagement"), TABLE("experimental"),
        TABLE("extensions"), TABLE("modelConfigs"), TABLE("telemetry"),
        TEXT("$schema"), TEXTS("adminPolicyPaths"), TEXTS("policyPaths"), FLAG("useWriteTodos")),
    .more_keys = JUDGED_ELSEWHERE " hooks",
    // An old key that only moved into a group, as `theme` did, needs no row.
    .misnomers = MISNOMERS(
        {"allowedTools", "tools.allowed"}, {"allowMCPServers", "mcp.allowed"},
        {"autoConfigureMaxOldSpaceSize", "advanced.autoConfigureMemory"},
        {"contextFileName", "context.fileName"}, {"coreTools", "tools.core"},
        {"enforcedAuthType", "security.auth.enforcedType"},
        {"excludedProjectEnvVars", "advanced.excludedEnvVars"}, {"excludeMCPServers", "mcp.excluded"},
        {"excludeTools", "tools.exclude"}, {"folderTrust", "security.folderTrust.enabled"},
        {"hasSeenIdeIntegrationNudge", "ide.hasSeenNudge"}, {"ideMode", "ide.enabled"},
        {"mcpServerCommand", "mcp.serverCommand"}, {"memoryDiscoveryMaxDirs", "context.discoveryMaxDirs"},
        {"memoryImportFormat", "context.importFormat"}, {"selectedAuthType", "security.auth.selectedType"},
        {"toolCallCommand", "tools.callCommand"}, {"toolDiscoveryCommand", "tools.discoveryCommand"},
        {"useExternalAuth", "security.auth.useExternal"}, {"disabledSkills", "skills.disabled"},
        {"permissions", .advice = "List tools under 'tools.exclude' or 'tools.allowed', or write a policy file"}),
};

// clang-format on
