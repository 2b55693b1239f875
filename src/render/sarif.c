// SARIF 2.1.0, for code scanning.
#include "base/base64.h"
#include "base/utf8.h"
#include "format/text.h"
#include "format/url.h"
#include "render/formats.h"
#include "secret/object.h"

enum { LONGEST_TEXT = 2000, MOST_RELATED = 100 };
enum { MOST_RESULTS = 25000 }; // GitHub refuses a file with more

// In a message, brackets make a link and braces a placeholder.
static Str literal(Arena *arena, Str text)
{
    text = escaped(arena, text);
    text = utf8_take(text, LONGEST_TEXT);
    Buf out = buf_new(arena);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (is_one_of(c, "[]\\{}"))
            buf_char(&out, (char)(is_one_of(c, "{}") ? c : '\\'));
        buf_char(&out, c);
    }
    return buf_str(&out);
}

static void put_message(Object o, const char *key, Str text)
{
    put_text(put_object(o, key), "text", text);
}

static void put_artifact(Object o, const Loadout *loadout, Str file)
{
    Object artifact = put_object(o, "artifactLocation");
    Str relative = repository_path(loadout, file);
    Str path = mask_secrets(o.arena, relative.len ? relative : file);
    if (relative.len) {
        put_text(artifact, "uri", percent_encoded(o.arena, path, "/"));
        put_text(artifact, "uriBaseId", S("%SRCROOT%"));
    } else {
        put_text(artifact, "uri", file_url(o.arena, path));
    }
}

// A finding about a whole file is put at its first line, where a code host can show it.
static void describe_place(Object o, const Loadout *loadout, Evidence place)
{
    Object physical = put_object(o, "physicalLocation");
    put_artifact(physical, loadout, place.file);
    put_count(put_object(physical, "region"), "startLine", MAX(place.line, 1));
    if (place.text.len)
        put_message(o, "message", literal(o.arena, place.text));
}

// A region of bytes calls for `binary` content. Most viewers show `text`.
static void describe_change_to(Object o, const Loadout *loadout, const Edit *edit)
{
    put_artifact(o, loadout, edit->path);
    Value *replacements = put_list(o, "replacements");
    FOR_EACH (splice, edit->splices) {
        Object replacement = add_object(o.arena, replacements);
        Object region = put_object(replacement, "deletedRegion");
        put_count(region, "byteOffset", splice.span.start);
        put_count(region, "byteLength", splice.span.end - splice.span.start);
        Object content = put_object(replacement, "insertedContent");
        put_text(content, "text", splice.text);
        put_value(content, "binary", value_string(o.arena, to_base64(o.arena, splice.text)));
    }
}

// SARIF can change a file's bytes, but cannot move, link or remove one.
static bool is_made_of_splices(Fix fix)
{
    FOR_EACH (edit, fix.edits)
        if (edit.kind != EDIT_SPLICE || !edit.splices.len)
            return false;
    return fix.edits.len > 0;
}

static void put_fixes(Object o, const Loadout *loadout, const Finding *finding)
{
    Value *fixes = value_list(o.arena);
    FOR_EACH (fix, finding->fixes) {
        if (!is_made_of_splices(fix) || fixes->items.len == MOST_RELATED)
            continue;
        Object one = add_object(o.arena, fixes);
        put_message(one, "description", literal(o.arena, fix.text));
        Value *changes = put_list(one, "artifactChanges");
        FOR_EACH (edit, fix.edits)
            describe_change_to(add_object(o.arena, changes), loadout, &edit);
    }
    if (fixes->items.len)
        put_value(o, "fixes", fixes);
}

static void describe_result(Object o, const Report *report, const Finding *finding, size_t rule)
{
    Arena *arena = o.arena;
    Buf message = buf_new(arena);
    buf_add(&message, literal(arena, finding->message));
    FOR_EACH (fix, finding->fixes)
        if (fix_index < MOST_RELATED)
            PUT(&message, "\nFix: {}", literal(arena, fix.text));
    put_text(o, "ruleId", str(finding->check->id));
    put_count(o, "ruleIndex", rule);
    put_text(o, "level", str(severity_name(finding->severity)));
    put_message(o, "message", buf_str(&message));
    Evidences places = finding_places(arena, finding);
    Value *locations = put_list(o, "locations");
    Value *related = places.len > 1 ? put_list(o, "relatedLocations") : NULL;
    for (size_t i = 0; i < MIN(places.len, MOST_RELATED); i++) {
        Object location = add_object(arena, i ? related : locations);
        if (i)
            put_count(location, "id", i);
        describe_place(location, report->loadout, places.at[i]);
    }
    put_fixes(o, report->loadout, finding);
    Object fingerprints = put_object(o, "partialFingerprints");
    put_text(fingerprints, "loadout/v1", finding->fingerprint);
    put_text(fingerprints, "primaryLocationLineHash",
             finding->fingerprint); // GitHub reads no other
    if (report->base.name.len)
        put_text(o, "baselineState", S("new"));
    Object properties = put_object(o, "properties");
    put_text(properties, "id", finding->id);
    if (finding->loses)
        put_text(properties, "loses", str(consequence_name(finding->loses)));
}

// GitHub ranks by this score: from 7 it is high, from 4 medium, and below that low.
static void describe_security(Object o, Severity severity)
{
    static const char *const scores[] = {
        [SEVERITY_ERROR] = "8.0", [SEVERITY_WARNING] = "5.0", [SEVERITY_NOTE] = "2.0"};
    put_text(o, "security-severity", str(scores[severity]));
    Value *tags = put_list(o, "tags");
    PUSH(o.arena, tags->items, value_string(o.arena, S("security")));
}

static void describe_rule(Object o, const Check *check)
{
    put_text(o, "id", str(check->id));
    put_message(o, "shortDescription", literal(o.arena, str(check->summary)));
    put_message(o, "fullDescription", literal(o.arena, str(check->cause)));
    put_message(o, "help", literal(o.arena, str(check->cure)));
    put_text(put_object(o, "defaultConfiguration"), "level", str(severity_name(check->severity)));
    if (check->harm != HARM_NONE && check->harm != HARM_BROKEN_LINK)
        describe_security(put_object(o, "properties"), check->severity);
}

static void describe_invocation(Object o, const Report *report)
{
    put_flag(o, "executionSuccessful", true);
    Value *notifications = put_list(o, "toolExecutionNotifications");
    Strs caveats = render_caveats(o.arena, report);
    if (report->active.len > MOST_RESULTS)
        PUSH(o.arena, caveats,
             fmt(o.arena, "Only the first {n} of {n} findings are here.", MOST_RESULTS,
                 report->active.len));
    FOR_EACH (caveat, caveats) {
        Object notification = add_object(o.arena, notifications);
        put_text(notification, "level", S("note"));
        put_message(notification, "message", literal(o.arena, caveat));
    }
}

Str render_sarif(Arena *arena, const Report *report)
{
    Object log = object(arena);
    put_text(log, "$schema",
             S("https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
               "sarif-schema-2.1.0.json"));
    put_text(log, "version", S("2.1.0"));
    Object run = add_object(arena, put_list(log, "runs"));
    Object driver = put_object(put_object(run, "tool"), "driver");
    put_text(driver, "name", S("loadout"));
    put_text(driver, "version", S(LOADOUT_VERSION));
    Value *rules = put_list(driver, "rules");
    describe_invocation(add_object(arena, put_list(run, "invocations")), report);
    Value *results = put_list(run, "results");
    Map indexes = {0};
    Checks checks = all_checks(arena);
    FOR_EACH (check, checks) {
        describe_rule(add_object(arena, rules), check);
        *OBTAIN(arena, &indexes, str(check->id), size_t) = check_index;
    }
    FOR_EACH (finding, report->active)
        if (finding_index < MOST_RESULTS)
            describe_result(add_object(arena, results), report, finding,
                            *OBTAIN(arena, &indexes, str(finding->check->id), size_t));
    return fmt(arena, "{}\n", json_text(arena, log.map, JSON_INDENTED));
}
