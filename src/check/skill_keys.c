// The keys of a skill or a command: those that are misspelt, those that only some agents read or
// none does, and values that an agent cannot use.
#include "base/nearest.h"
#include "base/utf8.h"
#include "check/edits.h"
#include "check/skill_files.h"
#include "model/keys.h"

// A hostile file can have a million.
enum { MOST_KEYS = 50, LONGEST_SHOWN = 60 };

static const FrontmatterKeys *known_keys(Checker *c, ItemKind kind)
{
    FrontmatterKeys **keys =
        (FrontmatterKeys **)map_slot(c->arena, &c->keys_by_kind, str(item_kind_name(kind)));
    if (!*keys) {
        *keys = NEW(c->arena, FrontmatterKeys);
        **keys = frontmatter_keys(c->arena, kind, false);
    }
    return *keys;
}

static Members first_keys(const Asset *asset)
{
    Members members = value_members(asset->document.fields);
    members.len = MIN(members.len, MOST_KEYS);
    return members;
}

// "content: some text" is no slip for "context", nor "agents: [a, b]" for "agent".
static bool could_hold(Checker *c, const FrontmatterKey *key, const Value *value)
{
    if (key->spec)
        return true;
    const Shape *shape = key->uses.at[0].field->shape;
    return !shape_mismatches(c->arena, value, (KeyPath){0}, shape, LOSES_VALUE).len;
}

// NULL unless the key is unknown, and a slip for one that the file does not have.
static const FrontmatterKey *meant_key(Checker *c, const Asset *asset, ItemKind kind, Member member)
{
    const FrontmatterKeys *keys = known_keys(c, kind);
    if (frontmatter_key(*keys, member.key) || str_in(member.key, KEYS_THAT_ARE_NO_SLIPS))
        return NULL;
    Strs names = {0};
    FOR_EACH (key, *keys)
        PUSH(c->arena, names, key.name);
    const FrontmatterKey *meant = frontmatter_key(*keys, slip_of(member.key, names));
    if (!meant || value_key(asset->document.fields, meant->name) ||
        !could_hold(c, meant, member.value))
        return NULL;
    return meant;
}

bool has_key_misspelt(Checker *c, const Asset *skill, const char *key)
{
    FOR_EACH (member, first_keys(skill)) {
        const FrontmatterKey *meant = meant_key(c, skill, ITEM_SKILL, member);
        if (meant && str_is(meant->name, key))
            return true;
    }
    return false;
}

// In a skill that someone else wrote, letting it do more is the user's decision.
static Fix rename_fix(Checker *c, const Asset *asset, Str written, Str meant)
{
    Editor *editor = open_frontmatter(c, asset);
    if (editor)
        editor_rename(editor, KEY_PATH(written), meant);
    Str sentence = fmt(c->arena, "Change {Q} to {Q} in {}", written, meant,
                       shell_path(c->loadout, asset->path));
    Fix fix = frontmatter_editor_fix(c, sentence, asset, editor);
    if (!c->loadout->is_linted && str_in(meant, "allowed-tools hooks"))
        return fix;
    return fix_certain(fix);
}

static void misspelt_keys(Checker *c, const Asset *asset)
{
    ItemKind kind = asset_has_kind(asset, ITEM_SKILL) ? ITEM_SKILL : ITEM_COMMAND;
    if (!asset_has_kind(asset, kind) || str_ends(asset->path, ".toml") || asset_plugin(asset) ||
        asset_is_system(asset))
        return;
    FOR_EACH (member, first_keys(asset)) {
        const FrontmatterKey *meant = meant_key(c, asset, kind, member);
        if (!meant)
            continue;
        Finding *f =
            finding_report(c, "'{}' has the key '{}', which no agent reads; did you mean '{}'?",
                           asset->name, member.key, meant->name);
        finding_add_skill(c, f, asset);
        finding_cite_field(c, f, asset, member.line, member.key_span);
        finding_add_asset_fix(c, f, asset, rename_fix(c, asset, member.key, meant->name));
        fingerprint_parts(c, f, STRS(c->arena, asset->name, member.key));
    }
}

static Str who_reads(Checker *c, const FrontmatterKey *key)
{
    if (!key)
        return S("no agent is known to read it");
    Strs names = {0};
    FOR_EACH (use, key->uses)
        PUSH(c->arena, names, str(use.harness->name));
    return fmt(c->arena, "it is read by {}", strs_sentence(c->arena, names, names.len));
}

// The fingerprint is the key alone, so all the skills that have it share one finding and one ack.
static void extra_keys(Checker *c, const Asset *skill)
{
    if (!has_readable_frontmatter(skill))
        return;
    FOR_EACH (member, first_keys(skill)) {
        const FrontmatterKey *key = frontmatter_key(*known_keys(c, ITEM_SKILL), member.key);
        if ((key && key->spec) || meant_key(c, skill, ITEM_SKILL, member))
            continue;
        Finding *f = finding_report(c, "the key '{}' is not in the Agent Skills specification; {}",
                                    utf8_take(member.key, LONGEST_SHOWN), who_reads(c, key));
        finding_add_skill(c, f, skill);
        finding_cite_field(c, f, skill, member.line, member.key_span);
        if (str_is(member.key, "tools"))
            finding_add_advice(
                c, f, "A skill's key is 'allowed-tools', which approves tools and takes none away");
        else if (!key)
            finding_add_advice(
                c, f, "If it is for people or for another program, move it under 'metadata'");
        fingerprint_parts(c, f, STRS(c->arena, member.key));
    }
}

const Check SKILL_KEY_CHECKS[] = {
    {.id = "frontmatter-key-misspelt",
     .severity = SEVERITY_WARNING,
     .summary = "A key of a skill or a command is misspelt",
     .cause = "It differs from a known key only in case, dashes or one letter, so every agent "
              "passes over it.",
     .cure = "Rename the key.",
     .each_file = misspelt_keys},
    {.id = "frontmatter-value-ignored",
     .severity = SEVERITY_WARNING,
     .summary = "A value of a skill or a command is not one of its key's choices",
     .cause = "The agent goes on as if the key were not there. It is a note where the value may be "
              "another program's.",
     .cure = "Use one of the choices that the finding names.",
     .fault = FAULT_SKILL_VALUE,
     .run = report_faults},
    {.id = "allowed-tools-ineffective",
     .severity = SEVERITY_WARNING,
     .summary = "A tool in allowed-tools or disallowed-tools is malformed or unknown",
     .cause = "The entry is held to the grammar of a permission rule. One that names no tool has "
              "no effect, so the agent asks for what was meant to be approved. It is a note for "
              "another agent's tool.",
     .cure = "Write it as the finding shows.",
     .fault = FAULT_SKILL_TOOLS,
     .run = report_faults},
    {.id = "spec-extra-key",
     .severity = SEVERITY_NOTE,
     .summary = "A skill has a key beyond the specification's six",
     .cause = "The finding says which agents read the key. The others pass over it, but the "
              "reference validator and Anthropic's skill upload refuse it.",
     .cure = "Nothing, if those agents are the ones that you mean. A key of your own belongs under "
             "metadata.",
     .each_skill = extra_keys,
     .lint_only = true},
    {0},
};
