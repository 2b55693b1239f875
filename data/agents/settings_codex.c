// What Codex accepts in config.toml: the keys that 0.177.3 knows, and the choices that it names.
// There a wrong type or choice made it exit, and an unknown key drew a warning.
#include "settings_shapes.h"

// clang-format off

#define APPROVALS "untrusted on-failure on-request never"
// What a profile may set too.
#define SESSION_CHOICES \
    {"approval_policy", SHAPE("one of [" APPROVALS "]", KIND(STRING) | KIND(MAP), .words = APPROVALS)}, \
    CHOICE("approvals_reviewer", "user auto_review guardian_subagent"), \
    CHOICE("model_reasoning_summary", "auto concise detailed none"), CHOICE("model_verbosity", "low medium high"), \
    CHOICE("personality", "none friendly pragmatic"), CHOICE("web_search", "disabled cached indexed live"), \
    CHOICE("sandbox_mode", "read-only workspace-write danger-full-access")

const Shape CODEX_SETTINGS_SHAPE = {
    .name = "a table", .kinds = KIND(MAP), .ignores_others = true,
    .fields = FIELDS(
        SESSION_CHOICES,
        FLAG("allow_login_shell"), FLAG("check_for_update_on_startup"), FLAG("hide_agent_reasoning"),
        FLAG("include_apps_instructions"), FLAG("include_collaboration_mode_instructions"),
        FLAG("include_environment_context"), FLAG("include_permissions_instructions"),
        FLAG("show_raw_agent_reasoning"), FLAG("suppress_unstable_features_warning"),
        TEXT("chatgpt_base_url"), TEXT("compact_prompt"), TEXT("default_permissions"),
        TEXT("developer_instructions"), TEXT("instructions"), TEXT("log_dir"), TEXT("model"),
        TEXT("model_catalog_json"), TEXT("model_instructions_file"), TEXT("model_provider"),
        TEXT("model_reasoning_effort"), TEXT("openai_base_url"), TEXT("oss_provider"),
        TEXT("plan_mode_reasoning_effort"), TEXT("profile"), TEXT("review_model"), TEXT("service_tier"),
        TEXT("sqlite_home"),
        INTEGER("background_terminal_max_timeout"), INTEGER("mcp_oauth_callback_port"),
        INTEGER("model_auto_compact_token_limit"), INTEGER("model_context_window"),
        INTEGER("project_doc_max_bytes"), INTEGER("tool_output_token_limit"),
        TABLE("agents"), TABLE("apps"), TABLE("marketplaces"), TABLE("memories"), TABLE("notice"), TABLE("otel"),
        TABLE("permissions"), TABLE("tools"), TABLE("tui"), TABLE("windows"),
        TEXTS("notify"), TEXTS("project_doc_fallback_filenames"), TEXTS("project_root_markers"),
        CHOICE("cli_auth_credentials_store", "file keyring auto ephemeral"), CHOICE("forced_login_method", "chatgpt api"),
        CHOICE("file_opener", "vscode vscode-insiders windsurf cursor none"), CHOICE("mcp_oauth_credentials_store", "auto file keyring disabled"),
        {"analytics", OBJECT(FLAG("enabled"))}, {"feedback", OBJECT(FLAG("enabled"))},
        {"features", MAP_OF(SHAPE("true or false", KIND(BOOL) | KIND(MAP)))},
        {"history", WHOLE_OBJECT(CHOICE("persistence", "save-all none"), INTEGER("max_bytes"))},
        {"model_providers", MAP_OF(OBJECT(TEXT("name"), TEXT("base_url"), TEXT("env_key"), CHOICE("wire_api", "responses"),
            INTEGER("request_max_retries"), INTEGER("stream_idle_timeout_ms"), INTEGER("stream_max_retries"),
            {"http_headers", &STRING_MAP}, {"env_http_headers", &STRING_MAP}, {"query_params", &STRING_MAP}))},
        {"plugins", MAP_OF(OBJECT(FLAG("enabled")))},
        {"profiles", MAP_OF(OBJECT(SESSION_CHOICES, TEXT("model"), TEXT("model_provider")))},
        {"projects", MAP_OF(OBJECT(CHOICE("trust_level", "trusted untrusted")))},
        {"sandbox_workspace_write", WHOLE_OBJECT(FLAG("exclude_slash_tmp"), FLAG("exclude_tmpdir_env_var"),
            FLAG("network_access"), TEXTS("writable_roots"))},
        {"shell_environment_policy", WHOLE_OBJECT(CHOICE("inherit", "core all none"), TEXTS("exclude"), TEXTS("include_only"),
            FLAG("experimental_use_profile"), FLAG("ignore_default_excludes"), TABLE("filters"), {"set", &STRING_MAP})},
        {"skills", OBJECT(FLAG("include_instructions"), {"bundled", OBJECT(FLAG("enabled"))},
            {"config", LIST_OF(WHOLE_OBJECT(FLAG("enabled"), TEXT("name"), TEXT("path")))})}),
    .more_keys = JUDGED_ELSEWHERE " "
        "allow_symlinked_codex_home apps_mcp_product_sku audio auto_review browser_use cloud code_mode "
        "computer_use daybreak desktop disable_paste_burst experimental_compact_prompt_file "
        "experimental_realtime_start_instructions experimental_realtime_webrtc_call_base_url "
        "experimental_realtime_ws_backend_prompt experimental_realtime_ws_base_url "
        "experimental_realtime_ws_model experimental_realtime_ws_startup_context experimental_thread_store "
        "experimental_thread_store_endpoint experimental_use_unified_exec_tool forced_chatgpt_workspace_id "
        "ghost_snapshot goals hooks include_environment_context_time js_repl_node_module_dirs "
        "js_repl_node_path mcp_enterprise_managed_auth mcp_oauth_callback_url mcp_optional_startup_grace_ms "
        "model_auto_compact_token_limit_scope model_post_turn_compact_threshold_percent orchestrator realtime "
        "responses_api_metadata rollout_trace thread_unload_delay_secs tool_suggest",
    .misnomers = MISNOMERS(
        {"experimental_instructions_file", "model_instructions_file"}, {"reasoning_effort", "model_reasoning_effort"},
        {"ask_for_approval", .advice = "Set 'approval_policy' instead"}, {"approval_mode", .advice = "Set 'approval_policy' instead"},
        {"sandbox", .advice = "Set 'sandbox_mode' instead"},
        {"env", .advice = "Put the variables under 'shell_environment_policy.set'"}),
};

// clang-format on
