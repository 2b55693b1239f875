// Skillporter's shape for `preview`, with the resolver's state and reason added to it.
#include "compat/skillporter/documents.h"

static const Value *rule_file(Arena *arena, const PreviewResult *result)
{
    if (!result->rule.path.len)
        return value_null(arena);
    Object o = object(arena);
    put_text(o, "format", str(result->harness->rule_format.name));
    put_text(o, "path", result->rule.path);
    put_text(o, "content", result->rule.content);
    put_texts(o, "limitations", result->rule.losses);
    return o.map;
}

const Value *skillporter_preview(Arena *arena, const Result *result)
{
    const PreviewResult *preview = result->preview;
    const Harness *harness = preview->harness;
    const Item *item = preview->item;
    Object o = skillporter_document(arena, "loadout_preview");
    put_text(o, "skill", preview->name);
    put_text(o, "source_dir", preview->folder);
    put_text(o, "harness", str(harness->id));
    put_text(o, "display_name", str(harness->name));
    put_text(o, "scope", S("project"));
    put_text(o, "support_status", skillporter_support_status(harness));
    put_text(o, "verification_level", skillporter_verification_level(harness));
    put_optional(o, "native_target_path", preview->plugin ? S("") : preview->installed_path);
    if (preview->plugin)
        put_text(o, "plugin", preview->plugin->name);
    put_optional(o, "state", item ? str(state_name(item->status.state)) : S(""));
    put_optional(o, "reason", item ? item->status.reason : S(""));
    put_text(o, "native_content", preview->text);
    put_count(o, "estimated_body_tokens", preview->body_tokens);
    put_value(o, "adapted_preview", rule_file(arena, preview));
    put_texts(o, "information_lost", preview->losses);
    Value *limitations = put_list(o, "limitations");
    if (harness->limitation)
        add_text(arena, limitations, str(harness->limitation));
    return o.map;
}
