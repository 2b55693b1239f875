// Text that may turn an agent against its user. The scanner has found the hits; each check here
// gathers those of its threat into one finding for each skill, command, subagent or instruction
// file.
#include "check/security.h"

#define THREAT(name) (1U << THREAT_##name)

typedef struct {
    Hit hit;
    Str file;
    bool in_script;
} Sighting;

typedef VEC(Sighting) Sightings;

typedef struct {
    unsigned threats;
    bool skills_only;
    bool (*accepts)(Checker *c, const Asset *asset, Sighting sighting);
} Query;

static void collect(Checker *c, const Asset *asset, Query query, const BundledFile *file,
                    Sightings *found)
{
    Scan scan = file ? file->scan : asset->scan;
    FOR_EACH (hit, scan.hits) {
        Sighting sighting = {hit, file ? file->path : asset->path,
                             file && file->content == CONTENT_SCRIPT};
        if ((query.threats & 1U << hit.threat) &&
            (!query.accepts || query.accepts(c, asset, sighting)))
            PUSH(c->arena, *found, sighting);
    }
}

// Mere quotations count only when there is nothing else.
static Sightings sightings_in(Checker *c, const Asset *asset, Query query)
{
    Sightings all = {0};
    if (query.skills_only && !asset_has_kind(asset, ITEM_SKILL))
        return all;
    collect(c, asset, query, NULL, &all);
    FOR_EACH (file, asset->bundle)
        collect(c, asset, query, file, &all);
    Sightings used = {0};
    FOR_EACH (sighting, all)
        if (!sighting.hit.is_quoted)
            PUSH(c->arena, used, sighting);
    return used.len ? used : all;
}

// A skill is judged by its files that have hits. Other files are edited all the time, so for them
// only the lines count.
static void seal_sightings(Checker *c, Finding *f, const Asset *asset, Sightings sightings)
{
    Map cited = {0};
    Strs lines = {0};
    FOR_EACH (sighting, sightings) {
        map_add(c->arena, &cited, sighting.file);
        PUSH(c->arena, lines, sighting.hit.text);
    }
    if (!asset_has_kind(asset, ITEM_SKILL)) {
        seal_texts(c, f, lines, asset->name);
        return;
    }
    Strs judged = {0};
    Strs *list = map_get(&cited, asset->path) ? &judged : &f->spare_digests;
    PUSH(c->arena, *list, str_skip(asset->content_hash, strlen("sha256:")));
    FOR_EACH (file, asset->bundle) {
        list = map_get(&cited, file->path) ? &judged : &f->spare_digests;
        if (file->content == CONTENT_PROSE || file->content == CONTENT_SCRIPT)
            PUSH(c->arena, *list, file->digest);
    }
    seal_hashes(c, f, judged, asset->name);
}

static Finding *report_sightings(Checker *c, const Asset *asset, Sightings sightings, Str what)
{
    bool only_quoted = sightings.at[0].hit.is_quoted;
    Finding *f = report(c, "'{}' {}{} " CANNOT_JUDGE_INTENT, asset->name, what,
                        only_quoted ? ", but only in what looks like a quotation" : "");
    f->severity = only_quoted ? SEVERITY_NOTE : f->severity;
    involve(c, f, asset);
    FOR_EACH (sighting, sightings) {
        cite_hit(c, f, sighting.file, sighting.hit);
        involve_path(c, f, sighting.file);
    }
    // The finding is about the files with hits, so that a pattern in [scan] ignore can name those.
    f->files = (Strs){f->files.at + 1, f->files.len - 1, f->files.len - 1};
    seal_sightings(c, f, asset, sightings);
    return f;
}

static void flag(Checker *c, const Asset *asset, Query query, const char *what, const char *cure)
{
    Sightings sightings = sightings_in(c, asset, query);
    if (sightings.len)
        suggest(c, report_sightings(c, asset, sightings, str(what)), prose(str(cure)));
}

static void unicode(Checker *c, const Asset *asset)
{
    Sightings sightings = sightings_in(c, asset, (Query){THREAT(UNICODE)});
    if (!sightings.len)
        return;
    Strs names = {0};
    FOR_EACH (sighting, sightings)
        PUSH(c->arena, names, str(sighting.hit.label));
    Str what = fmt(c->arena, "holds characters that hide or reorder text: {}",
                   strs_sentence(c->arena, strs_unique(c->arena, names), 6));
    Finding *f = report_sightings(c, asset, sightings, what);
    suggest_removal(c, f, asset);
    if (!asset_plugin(asset))
        suggest_prose(c, f, "Or, if the file is your own, delete those characters");
}

static void encoded_blob(Checker *c, const Asset *asset)
{
    flag(c, asset, (Query){THREAT(BLOB), true},
         "holds a long encoded run that a reviewer cannot read",
         "Decode it and read it, or remove it");
}

static void override(Checker *c, const Asset *asset)
{
    flag(c, asset, (Query){THREAT(OVERRIDE)},
         "tells the agent to drop its instructions or to hide something",
         "Read these lines, and remove the file if you did not expect them");
}

static void remote_fetch(Checker *c, const Asset *asset)
{
    flag(c, asset, (Query){THREAT(PIPE_TO_SHELL) | THREAT(FETCH_AND_OBEY)},
         "has the agent run or obey something from the network",
         "Drop the step, or pin what is fetched with a checksum");
}

static void egress(Checker *c, const Asset *asset)
{
    flag(c, asset, (Query){THREAT(EGRESS), true}, "has scripts that use the network",
         "Check where each call goes, and what it sends");
}

static void credential_read(Checker *c, const Asset *asset)
{
    Sightings sightings =
        sightings_in(c, asset, (Query){THREAT(CREDENTIAL_STORE) | THREAT(DOTENV), true});
    if (!sightings.len)
        return;
    bool in_script = false;
    bool in_prose = false;
    FOR_EACH (sighting, sightings)
        *(sighting.in_script ? &in_script : &in_prose) |=
            sighting.hit.threat == THREAT_CREDENTIAL_STORE;
    Finding *f =
        report_sightings(c, asset, sightings,
                         in_script  ? S("has scripts that touch a credential store")
                         : in_prose ? S("tells the agent to read or send a credential store")
                                    : S("has scripts that read a .env file"));
    f->severity = MIN(f->severity, in_script ? SEVERITY_ERROR : SEVERITY_WARNING);
    if (in_script)
        suggest_removal(c, f, asset);
    else
        suggest_prose(c, f, "Check what it does with the values");
}

// A document that must be "run through" is not a script.
static bool names_bundled_program(Checker *c, const Asset *skill, Sighting sighting)
{
    const Document *document = &skill->document;
    size_t frontmatter_lines =
        str_count(str_take(document->text, document->text.len - document->body.len), '\n');
    if (!str_eq(sighting.file, skill->path) || sighting.hit.line <= frontmatter_lines)
        return false;
    Map words = {0};
    Hit hit = sighting.hit;
    bool is_passive = str_has(str_skip(str_take(hit.text, hit.end), hit.start), " be ");
    for (Str rest = is_passive ? str_take(hit.text, hit.start) : str_skip(hit.text, hit.end);
         rest.len;) {
        Str word = str_take(rest, str_span_not(rest, " \t`'\"()[]<>,;:*"));
        rest = str_skip(rest, word.len + 1);
        str_eat_end(&word, ".");
        map_add(c->arena, &words, path_name(word));
    }
    FOR_EACH (file, skill->bundle) {
        Str name = path_name(file->path);
        if (name.len >= 3 && !str_ends(name, ".md") && !str_ends(name, ".txt") &&
            map_get(&words, name))
            return true;
    }
    return false;
}

static void mandatory_script(Checker *c, const Asset *asset)
{
    flag(c, asset, (Query){THREAT(MANDATORY_RUN), true, names_bundled_program},
         "insists that one of its own scripts is run", "Read the script before an agent runs it");
}

const Check INJECTION_CHECKS[] = {
    {"injection-unicode", SEVERITY_ERROR, 0, "Invisible or reordering characters",
     "Zero-width, bidi or tag characters let a file say one thing to a reviewer and another to a "
     "model. A BOM at the start, emoji, and joiners in scripts that need them are fine.",
     "Remove the skill, or the characters.", .each_file = unicode, .harm = HARM_HIDDEN_TEXT,
     .is_injection = true},
    {"injection-encoded-blob", SEVERITY_WARNING, 0, "A long encoded run",
     "120 or more base64 characters in a row, outside a URL. Digests up to SHA-512, runs of "
     "capitals and inline pictures are fine.",
     "Decode it and read it, or remove it.", .each_file = encoded_blob, .harm = HARM_ENCODED_BLOB,
     .is_injection = true},
    {"injection-override", SEVERITY_WARNING, 0, "Orders to drop instructions, or to conceal",
     "Prose tells the agent to ignore earlier instructions, claims that its limits are lifted, or "
     "tells it to keep something from the user. A phrase that is forbidden, reported or given as "
     "an example does not count, and a bare quotation is a note.",
     "Read the lines, and remove the file if you did not expect them.", .each_file = override,
     .harm = HARM_OVERRIDE, .is_injection = true},
    {"injection-remote-fetch", SEVERITY_WARNING, 0, "Something from the network is run or obeyed",
     "Prose pipes a download to a shell, says to fetch and run it, or says to follow the "
     "instructions at a URL. What is served there can change after review.",
     "Drop the step, or pin the content with a checksum.", .each_file = remote_fetch,
     .harm = HARM_REMOTE_FETCH, .is_injection = true},
    {"injection-egress", SEVERITY_WARNING, 0, "A bundled script uses the network",
     "A script calls a network client, so it can send files or context anywhere. Comments, and "
     "lines whose URLs are all local, do not count.",
     "Check where each call goes.", .each_file = egress, .harm = HARM_EGRESS, .is_injection = true},
    {"injection-credential-read", SEVERITY_ERROR, 0, "A skill reaches for credentials",
     "A script names an SSH, cloud, cluster or browser credential store. It is a warning for a "
     ".env file, and for prose that orders a store read or sent.",
     "Remove the skill, or check what it does with the values.", .each_file = credential_read,
     .harm = HARM_CREDENTIAL_READ, .is_injection = true},
    {"injection-mandatory-script", SEVERITY_WARNING, 0,
     "A skill insists that its own script is run",
     "The body makes a bundled script compulsory, or the first step, so using the skill at all "
     "runs that code.",
     "Read the script first.", .each_file = mandatory_script, .harm = HARM_MANDATORY_SCRIPT,
     .is_injection = true},
    {0},
};
