// The output style that the settings choose. A custom one is sent like an instruction file.
#include "base/nearest.h"
#include "format/limits.h"
#include "model/rules/instructions.h"
#include "resolve/settings.h"

#define STYLE_KEY "outputStyle"

typedef struct {
    Str name;
    Location location;
    const Plugin *plugin;
} Style;

typedef VEC(Style) Styles;

static Style read_style(Resolver *r, Location location, const Plugin *plugin)
{
    FileContent content = file_read(r->arena, r->overlay, location.path, MAX_CONFIG_BYTES);
    Str name = value_get_text(document_parse(r->arena, content.bytes).fields, "name");
    if (!name.len)
        name = path_stem(location.path);
    if (plugin)
        name = fmt(r->arena, "{}:{}", plugin->name, name);
    return (Style){.name = name, .location = location, .plugin = plugin};
}

// Weakest first.
static Styles find_styles(Resolver *r, const SettingsFile *row, Str wanted)
{
    Styles styles = {0};
    Str prefix = str_cut(&wanted, ':');
    FOR_EACH (plugin, r->agent->plugins) {
        if (!str_eq(plugin->name, prefix) || !state_is_active(plugin->status.state))
            continue;
        Strs paths = folder_glob(&r->disk->folders, plugin->folder, S("output-styles/*.md"));
        FOR_EACH (path, paths)
            PUSH(r->arena, styles, read_style(r, plugin_location(r, plugin, path), plugin));
    }
    Locations locations = find_locations(r, &row->place);
    FOR_EACH (location, locations)
        PUSH(r->arena, styles, read_style(r, location, NULL));
    return styles;
}

// Each developer may keep the style in their own home folder, so this is only a note.
static void report_missing(Resolver *r, Setting chosen, Strs names)
{
    Str name = chosen.value->text;
    add_fault(
        r,
        (Fault){.kind = FAULT_SETTING_IGNORED,
                .loses = LOSES_VALUE,
                .path = chosen.file,
                .line = chosen.value->line,
                .subject = S(STYLE_KEY),
                .cause = fmt(r->arena, "'" STYLE_KEY "' is {Q}, and no style has that name", name),
                .effect = S("uses its default style"),
                .fix = fix_advice(fmt(r->arena,
                                      "Add the style to .claude/output-styles, or choose another{}",
                                      did_you_mean(r->arena, name, names))),
                .item = settings_item(r, chosen.file),
                .may_be_meant = true});
}

void add_output_style(Resolver *r, const SettingsFile *styles)
{
    static const InstructionFile style_file = {.kind = INSTRUCTION_STYLE};
    Setting chosen = find_setting(r, STYLE_KEY, S(""));
    Str name = value_text(chosen.value);
    if (!name.len)
        return;
    Strs names = {0};
    Style found = {0};
    Styles all = find_styles(r, styles, name);
    FOR_EACH (style, all) {
        PUSH(r->arena, names, style.name);
        if (str_eq(style.name, name))
            found = style;
    }
    if (found.name.len) {
        found.location.from_pattern = false;
        found.location.status.reason =
            fmt(r->arena, "the output style that {} chooses", shown(r->loadout, chosen.file));
        add_instruction(r, &style_file, &found.location, found.plugin);
    } else if (!str_in_nocase(name, styles->built_in)) {
        report_missing(r, chosen, names);
    }
}
