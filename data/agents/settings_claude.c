// What Claude Code accepts in a settings file. The keys are those of its published schema. Each was
// given a wrong type in 2.1.358, and voided the file unless its row says otherwise.
#include "settings_shapes.h"

#include <stdlib.h>

static bool is_positive(Str number)
{
    return str_to_count(number) > 0;
}

static bool is_fraction(Str number)
{
    char text[32] = {0};
    memcpy(text, number.ptr, MIN(number.len, sizeof text - 1));
    double value = strtod(text, NULL);
    return value > 0 && value <= 1;
}

// clang-format off

#define DROPPED(key, shape) {key, shape, .loses = LOSES_VALUE}
#define POSITIVE(key) {key, SHAPE("a whole number above 0", KIND(INTEGER) | KIND(FLOAT), .accepts = is_positive)}
#define COMMAND {"type", ONE_OF("command"), .required = true}, {"command", &A_STRING, .required = true}
#define TO_ALLOW "Move the rules to 'permissions.allow'"
#define TO_DENY "Write each path as a rule in 'permissions.deny', such as Read(./secrets/**)"

// The rules themselves are judged one by one.
static const Shape PERMISSIONS = {
    .name = "an object", .kinds = KIND(MAP), .ignores_others = true,
    .fields = FIELDS(
        LIST("allow"), LIST("ask"), LIST("deny"), TEXTS("additionalDirectories"),
        CHOICE("defaultMode", "acceptEdits auto bypassPermissions default dontAsk manual plan"),
        CHOICE("disableAutoMode", "disable"), CHOICE("disableBypassPermissionsMode", "disable")),
    .more_keys = "// $comment _comment blockReadsOutsideWorkingDirectories",
    .misnomers = MISNOMERS(
        {"denied", "deny"}, {"block", "deny"}, {"disallow", "deny"}, {"disallowedTools", "deny"}, {"deniedTools", "deny"},
        {"allowed", .advice = TO_ALLOW}, {"allowedTools", .advice = TO_ALLOW}),
};

static const Shape SANDBOX = {
    .name = "an object", .kinds = KIND(MAP), .ignores_others = true,
    .fields = FIELDS(
        FLAG("allowAppleEvents"), FLAG("allowUnsandboxedCommands"), FLAG("autoAllowBashIfSandboxed"),
        FLAG("enabled"), FLAG("enableWeakerNestedSandbox"), FLAG("enableWeakerNetworkIsolation"),
        FLAG("failIfUnavailable"),
        TABLE("credentials"), TABLE("ignoreViolations"), TABLE("ripgrep"), TEXTS("excludedCommands"),
        TABLE("filesystem"), TABLE("network")),
    .more_keys = "// $comment _comment bwrapPath enabledPlatforms socatPath",
};

const Shape CLAUDE_SETTINGS_SHAPE = {
    .name = "an object", .kinds = KIND(MAP), .ignores_others = true,
    .fields = FIELDS(
        FLAG("agentPushNotifEnabled"), FLAG("allowAllClaudeAiMcps"), FLAG("allowManagedHooksOnly"),
        FLAG("allowManagedMcpServersOnly"), FLAG("allowManagedPermissionRulesOnly"),
        FLAG("alwaysThinkingEnabled"), FLAG("autoCompactEnabled"), FLAG("autoMemoryEnabled"),
        FLAG("autoScrollEnabled"), FLAG("awaySummaryEnabled"), FLAG("axScreenReader"), FLAG("channelsEnabled"),
        FLAG("disableAgentView"), FLAG("disableAllHooks"), FLAG("disableArtifact"), FLAG("disableBundledSkills"),
        FLAG("disableClaudeAiConnectors"), FLAG("disableRemoteControl"), FLAG("disableSideloadFlags"),
        FLAG("disableSkillShellExecution"), FLAG("disableWorkflows"), FLAG("emojiCompletionEnabled"),
        FLAG("enableAllProjectMcpServers"), FLAG("enableArtifact"), FLAG("enforceAvailableModels"),
        FLAG("fastMode"), FLAG("fastModePerSessionOptIn"), FLAG("fileCheckpointingEnabled"),
        FLAG("forceRemoteSettingsRefresh"), FLAG("includeCoAuthoredBy"), FLAG("includeGitInstructions"),
        FLAG("inputNeededNotifEnabled"), FLAG("prefersReducedMotion"), FLAG("remoteControlAtStartup"),
        FLAG("respectGitignore"), FLAG("respondToBashCommands"), FLAG("showClearContextOnPlanAccept"),
        FLAG("showThinkingSummaries"), FLAG("showTurnDuration"), FLAG("skipDangerousModePermissionPrompt"),
        FLAG("skipWebFetchPreflight"), FLAG("spinnerTipsEnabled"), FLAG("syntaxHighlightingDisabled"),
        FLAG("terminalProgressBarEnabled"), FLAG("useAutoModeDuringPlan"), FLAG("verbose"), FLAG("voiceEnabled"),
        FLAG("wheelScrollAccelerationEnabled"), FLAG("workflowKeywordTriggerEnabled"),
        FLAG("wslInheritsWindowsSettings"),
        TEXT("$schema"), TEXT("advisorModel"), TEXT("agent"), TEXT("apiKeyHelper"), TEXT("autoMemoryDirectory"),
        TEXT("awsAuthRefresh"), TEXT("awsCredentialExport"), TEXT("claudeMd"), TEXT("gcpAuthRefresh"),
        TEXT("language"), TEXT("minimumVersion"), TEXT("model"), TEXT("otelHeadersHelper"), TEXT("outputStyle"),
        TEXT("plansDirectory"), TEXT("pluginTrustMessage"), TEXT("prUrlTemplate"), TEXT("processWrapper"),
        TEXT("requiredMaximumVersion"), TEXT("requiredMinimumVersion"),
        TEXTS("allowedHttpHookUrls"), TEXTS("availableModels"), TEXTS("claudeMdExcludes"),
        TEXTS("companyAnnouncements"), TEXTS("disabledMcpjsonServers"), TEXTS("enabledMcpjsonServers"),
        TEXTS("fallbackModel"), TEXTS("httpHookAllowedEnvVars"), TEXTS("pluginSuggestionMarketplaces"),
        LIST("allowedChannelPlugins"), LIST("blockedMarketplaces"), LIST("sshConfigs"), LIST("strictKnownMarketplaces"),
        NUMBER("feedbackSurveyRate"), POSITIVE("cleanupPeriodDays"), POSITIVE("skillListingMaxDescChars"),
        {"skillListingBudgetFraction", SHAPE("a number above 0 and at most 1", KIND(INTEGER) | KIND(FLOAT), .accepts = is_fraction)},
        CHOICE("autoUpdatesChannel", "latest stable rc"), CHOICE("defaultShell", "bash powershell"),
        CHOICE("disableAutoMode", "disable"), CHOICE("disableDeepLinkRegistration", "disable"),
        CHOICE("managedSourcesBehavior", "first-wins merge"), CHOICE("parentSettingsBehavior", "first-wins merge"),
        CHOICE("tui", "default fullscreen"),
        CHOICE("workflowSizeGuideline", "unrestricted small medium large"),
        TABLE("env"), TABLE("pluginConfigs"), {"modelOverrides", &STRING_MAP}, {"permissions", &PERMISSIONS}, {"sandbox", &SANDBOX},
        {"attribution", SHAPE("true, false or an object", KIND(BOOL) | KIND(MAP),
            .fields = FIELDS(TEXT("commit"), TEXT("pr"), FLAG("sessionUrl")))},
        {"autoMode", OBJECT(LIST("allow"), LIST("environment"), LIST("hard_deny"), LIST("soft_deny"), FLAG("classifyAllShell"))},
        {"enabledPlugins", MAP_OF(SHAPE("true or false", KIND(BOOL) | KIND(LIST)))},
        {"fileSuggestion", OBJECT(COMMAND)},
        {"forceLoginOrgUUID", SHAPE("a string or a list of strings", KIND(STRING) | KIND(LIST), .items = &A_STRING)},
        {"skillOverrides", MAP_OF(ONE_OF("on name-only user-invocable-only off"))},
        {"spinnerVerbs", OBJECT(CHOICE("mode", "append replace"), TEXTS("verbs"))},
        {"statusLine", OBJECT(COMMAND, NUMBER("padding"), FLAG("hideVimModeIndicator"))},
        {"voice", OBJECT(FLAG("autoSubmit"), FLAG("enabled"), CHOICE("mode", "hold tap"))},
        {"worktree", OBJECT(CHOICE("baseRef", "fresh head"), TEXTS("sparsePaths"), TEXTS("symlinkDirectories"))},
        DROPPED("allowedMcpServers", LIST_OF(&AN_OBJECT)), DROPPED("deniedMcpServers", LIST_OF(&AN_OBJECT)),
        DROPPED("editorMode", &A_STRING), DROPPED("effortLevel", ONE_OF("low medium high xhigh max")),
        DROPPED("extraKnownMarketplaces", &AN_OBJECT), DROPPED("forceLoginMethod", ONE_OF("claudeai console gateway")),
        DROPPED("teammateMode", ONE_OF("auto in-process iterm2 tmux")), DROPPED("theme", &A_STRING),
        DROPPED("viewMode", ONE_OF("default focus verbose"))),
    .more_keys = JUDGED_ELSEWHERE " "
        "askUserQuestionTimeout autoConnectIde autoInstallIdeExtension browserExternalPageTools diffTool "
        "disableBrowserExternalNavigation disableMobileSimulatorTools externalEditorContext "
        "feedbackSurveyState footerLinksRegexes forceLoginGatewayUrl hooks managedMcpServers "
        "permissionExplainerEnabled policyHelper preferredNotifChannel requireCoworkFullVmSandbox "
        "skipAutoPermissionPrompt skippedMarketplaces skippedPlugins spinnerTipsOverride sshHostAllowlist "
        "strictPluginOnlyCustomization subagentStatusLine teammateDefaultModel vimInsertModeRemaps",
    .misnomers = MISNOMERS(
        {"allow", .advice = TO_ALLOW}, {"allowedTools", .advice = TO_ALLOW},
        {"disallowedTools", "permissions.deny"}, {"deniedTools", "permissions.deny"},
        {"ignorePatterns", .advice = TO_DENY, .effect = "ignores it and still reads those files"},
        {"permissionMode", .advice = "Set 'permissions.defaultMode' instead"},
        {"disabledSkills", .advice = "Set each skill to \"off\" under 'skillOverrides'"},
        {"disabledMcpServers", .advice = "List each server under 'deniedMcpServers', as {\"serverName\": \"NAME\"}"}),
};

// clang-format on
