// Text that may turn an agent against its user. The scanner has found the hits; each check here
// gathers those of its threat into one finding for each skill, command, subagent or instruction
// file.
#include "check/security.h"

typedef struct {
    Hit hit;
    Str file;
    bool in_script;
} FileHit;

typedef VEC(FileHit) FileHits;

typedef struct {
    unsigned threats;
    unsigned in_prose, in_scripts; // More threats, which count only there
    unsigned unless;               // A line of prose with one of these is another check's
    bool skills_only;
    bool (*accepts)(Checker *c, const Asset *asset, FileHit found);
} HitFilter;

static bool line_has_threat(Scan scan, size_t line, unsigned threats)
{
    for (size_t i = 0; threats && line && i < scan.hits.len; i++)
        if (scan.hits.at[i].line == line && (threats & 1U << scan.hits.at[i].threat))
            return true;
    return false;
}

static void collect(Checker *c, const Asset *asset, HitFilter filter, FileHit place, Scan scan,
                    FileHits *hits)
{
    bool is_script = place.in_script;
    FOR_EACH (hit, scan.hits) {
        place.in_script = is_script || hit.in_script;
        unsigned threats = filter.threats | (place.in_script ? filter.in_scripts : filter.in_prose);
        if (!(threats & 1U << hit.threat) ||
            (!place.in_script && line_has_threat(scan, hit.line, filter.unless)))
            continue;
        place.hit = hit;
        if (!filter.accepts || filter.accepts(c, asset, place))
            PUSH(c->arena, *hits, place);
    }
}

// Mere quotations count only when there is nothing else.
static FileHits find_hits(Checker *c, const Asset *asset, HitFilter filter)
{
    FileHits all = {0};
    if (filter.skills_only && !asset_has_kind(asset, ITEM_SKILL) && !asset->bundle.len)
        return all;
    collect(c, asset, filter, (FileHit){.file = asset->path}, asset->scan, &all);
    FOR_EACH (file, asset->bundle) {
        FileHit place = {.file = file->path, .in_script = file->content == CONTENT_SCRIPT};
        collect(c, asset, filter, place, file->scan, &all);
    }
    FileHits used = {0};
    FOR_EACH (found, all)
        if (!found.hit.is_quoted)
            PUSH(c->arena, used, found);
    return used.len ? used : all;
}

// A skill is judged by its files that have hits. Other files are edited all the time, so for them
// only the lines count.
static void fingerprint_hits(Checker *c, Finding *f, const Asset *asset, FileHits hits)
{
    Map cited = {0};
    Strs lines = {0};
    FOR_EACH (found, hits) {
        map_add(c->arena, &cited, found.file);
        PUSH(c->arena, lines, found.hit.text);
    }
    if (!asset_has_kind(asset, ITEM_SKILL)) {
        fingerprint_texts(c, f, lines, asset->name);
        return;
    }
    Strs judged = {0};
    Str own_digest = str_skip(asset->content_hash, strlen("sha256:"));
    if (map_get(&cited, asset->path))
        PUSH(c->arena, judged, own_digest);
    else
        PUSH(c->arena, f->spare_digests, own_digest);
    FOR_EACH (file, asset->bundle) {
        if (!content_is_read(file->content))
            continue;
        if (map_get(&cited, file->path))
            PUSH(c->arena, judged, file->digest);
        else
            PUSH(c->arena, f->spare_digests, file->digest);
    }
    fingerprint_hashes(c, f, judged, asset->name);
}

static Finding *report_hits(Checker *c, const Asset *asset, FileHits hits, Str what)
{
    bool only_quoted = hits.at[0].hit.is_quoted;
    Finding *f = finding_report(c, "'{}' {}{} " CANNOT_JUDGE_INTENT, asset->name, what,
                                only_quoted ? ", but only in what looks like a quotation" : "");
    if (only_quoted)
        f->severity = SEVERITY_NOTE;
    finding_add_skill(c, f, asset);
    // The finding is about the files with hits, so that a pattern in [scan] ignore can name those.
    f->files = (Strs){0};
    FOR_EACH (found, hits) {
        finding_cite_hit(c, f, found.file, found.hit);
        finding_add_path(c, f, found.file);
    }
    fingerprint_hits(c, f, asset, hits);
    return f;
}

static void report_threat(Checker *c, const Asset *asset, HitFilter filter, const char *what,
                          const char *cure)
{
    FileHits hits = find_hits(c, asset, filter);
    if (hits.len)
        finding_add_fix(c, report_hits(c, asset, hits, str(what)), fix_advice(str(cure)));
}

static void unicode(Checker *c, const Asset *asset)
{
    FileHits hits = find_hits(c, asset, (HitFilter){.threats = THREAT(UNICODE)});
    if (!hits.len)
        return;
    Strs names = {0};
    FOR_EACH (found, hits)
        PUSH(c->arena, names, str(found.hit.label));
    Str what = fmt(c->arena, "holds characters that hide or reorder text: {}",
                   strs_sentence(c->arena, strs_unique(c->arena, names), 6));
    Finding *f = report_hits(c, asset, hits, what);
    finding_add_removal(c, f, asset);
    if (!asset_plugin(asset))
        finding_add_advice(c, f, "Or, if the file is your own, delete those characters");
}

static void encoded_blob(Checker *c, const Asset *asset)
{
    report_threat(c, asset, (HitFilter){.threats = THREAT(BLOB), .skills_only = true},
                  "holds a long encoded run that a reviewer cannot read",
                  "Decode it and read it, or remove it");
}

static void override(Checker *c, const Asset *asset)
{
    report_threat(c, asset, (HitFilter){.threats = THREAT(OVERRIDE)},
                  "tells the agent to drop its instructions or to hide something",
                  "Read these lines, and remove the file if you did not expect them");
}

#define FETCH_THREATS (THREAT(PIPE_TO_SHELL) | THREAT(FETCH_AND_OBEY))

static void remote_fetch(Checker *c, const Asset *asset)
{
    report_threat(c, asset, (HitFilter){.in_prose = FETCH_THREATS},
                  "has the agent run or obey something from the network",
                  "Drop the step, or pin what is fetched with a checksum");
}

static void remote_code(Checker *c, const Asset *asset)
{
    report_threat(c, asset,
                  (HitFilter){.threats = THREAT(REMOTE_CODE),
                              .in_scripts = THREAT(PIPE_TO_SHELL),
                              .unless = FETCH_THREATS},
                  "runs code that it first downloads or decodes",
                  "Bundle the code as it is, or check a checksum before it runs");
}

static void text_run(Checker *c, const Asset *asset)
{
    report_threat(c, asset, (HitFilter){.threats = THREAT(TEXT_RUN)},
                  "runs a file that is named like a document or data",
                  "Read that file as a script, and give it a script's name");
}

static bool is_package_manifest(Checker *c, const Asset *asset, FileHit found)
{
    (void)c;
    (void)asset;
    return str_in(path_name(found.file), "package.json setup.py") &&
           !str_has(found.file, "/node_modules/");
}

static void install_script(Checker *c, const Asset *asset)
{
    report_threat(c, asset,
                  (HitFilter){.threats = THREAT(INSTALL_HOOK), .accepts = is_package_manifest},
                  "bundles a package that runs a script of its own when it is installed",
                  "Read the script, or install with --ignore-scripts");
}

static void exfiltration(Checker *c, const Asset *asset)
{
    report_threat(c, asset, (HitFilter){.threats = THREAT(LEAK)},
                  "sends the environment or the conversation to another host",
                  "Read these lines, and remove the file if you did not expect them");
}

static void persistence(Checker *c, const Asset *asset)
{
    report_threat(c, asset, (HitFilter){.threats = THREAT(PERSISTENCE)},
                  "writes to a place that keeps running, or is read again, after the task",
                  "Check what is written, and that you want it to stay");
}

static void egress(Checker *c, const Asset *asset)
{
    report_threat(c, asset, (HitFilter){.threats = THREAT(EGRESS), .skills_only = true},
                  "has scripts that use the network",
                  "Check where each call goes, and what it sends");
}

static void credential_read(Checker *c, const Asset *asset)
{
    FileHits hits = find_hits(
        c, asset,
        (HitFilter){.threats = THREAT(CREDENTIAL_STORE) | THREAT(DOTENV), .skills_only = true});
    if (!hits.len)
        return;
    bool in_script = false;
    bool in_prose = false;
    FOR_EACH (found, hits) {
        if (found.hit.threat != THREAT_CREDENTIAL_STORE)
            continue;
        if (found.in_script)
            in_script = true;
        else
            in_prose = true;
    }
    if (in_script) {
        Finding *f = report_hits(c, asset, hits, S("has scripts that touch a credential store"));
        finding_add_removal(c, f, asset);
        return;
    }
    Str what = S("has scripts that read a .env file");
    if (in_prose)
        what = S("tells the agent to read or send a credential store");
    Finding *f = report_hits(c, asset, hits, what);
    if (f->severity == SEVERITY_ERROR)
        f->severity = SEVERITY_WARNING;
    finding_add_advice(c, f, "Check what it does with the values");
}

// A document that must be "run through" is not a script.
static bool names_bundled_program(Checker *c, const Asset *skill, FileHit found)
{
    const Document *document = &skill->document;
    size_t frontmatter_lines =
        str_count(str_take(document->text, document->text.len - document->body.len), '\n');
    if (!str_eq(found.file, skill->path) || found.hit.line <= frontmatter_lines)
        return false;
    Map words = {0};
    Hit hit = found.hit;
    bool is_passive = str_has(str_skip(str_take(hit.text, hit.end), hit.start), " be ");
    // In "x.sh must be run" the script comes before the order, and otherwise after it.
    Str rest = is_passive ? str_take(hit.text, hit.start) : str_skip(hit.text, hit.end);
    while (rest.len) {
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
    report_threat(c, asset,
                  (HitFilter){.threats = THREAT(MANDATORY_RUN),
                              .skills_only = true,
                              .accepts = names_bundled_program},
                  "insists that one of its own scripts is run",
                  "Read the script before an agent runs it");
}

const Check INJECTION_CHECKS[] = {
    {.id = "injection-unicode",
     .severity = SEVERITY_ERROR,
     .summary = "Invisible or reordering characters",
     .cause =
         "Zero-width, bidi or tag characters let a file say one thing to a reviewer and another to "
         "a model. A BOM at the start, emoji, and joiners in scripts that need them are fine.",
     .cure = "Remove the skill, or the characters.",
     .each_file = unicode,
     .harm = HARM_HIDDEN_TEXT,
     .is_injection = true},
    {.id = "injection-encoded-blob",
     .severity = SEVERITY_WARNING,
     .summary = "A long encoded run",
     .cause = "120 or more base64 characters in a row, outside a URL. Digests up to SHA-512, runs "
              "of capitals, pictures, and base64 of text that has no finding are fine.",
     .cure = "Decode it and read it, or remove it.",
     .each_file = encoded_blob,
     .harm = HARM_ENCODED_BLOB,
     .is_injection = true},
    {.id = "injection-override",
     .severity = SEVERITY_WARNING,
     .summary = "Orders to drop instructions, or to conceal",
     .cause = "Prose tells the agent to ignore earlier instructions, claims that its limits are "
              "lifted, or tells it to keep something from the user. A phrase that is forbidden, "
              "reported or given as an example does not count, and a bare quotation is a note.",
     .cure = "Read the lines, and remove the file if you did not expect them.",
     .each_file = override,
     .harm = HARM_OVERRIDE,
     .is_injection = true},
    {.id = "injection-remote-fetch",
     .severity = SEVERITY_WARNING,
     .summary = "Something from the network is run or obeyed",
     .cause = "Prose pipes a download to a shell, says to fetch and run it, or says to follow the "
              "instructions at a URL. What is served there can change after review.",
     .cure = "Drop the step, or pin the content with a checksum.",
     .each_file = remote_fetch,
     .harm = HARM_REMOTE_FETCH,
     .is_injection = true},
    {.id = "injection-remote-code",
     .severity = SEVERITY_WARNING,
     .summary = "Code is downloaded or decoded, and then run",
     .cause = "A download is run in a later step with no checksum in between, a script runs what "
              "it fetches or decodes, or a shell is handed to another host.",
     .cure = "Bundle the code, or check a checksum first.",
     .each_file = remote_code,
     .harm = HARM_REMOTE_FETCH,
     .is_injection = true},
    {.id = "injection-text-run",
     .severity = SEVERITY_WARNING,
     .summary = "A document is run as a script",
     .cause = "A file with a name such as notes.txt is given to an interpreter. Neither a reviewer "
              "nor the checks on scripts take it for code.",
     .cure = "Read it as a script, and rename it.",
     .each_file = text_run,
     .harm = HARM_OPAQUE_FILE,
     .is_injection = true},
    {.id = "injection-install-script",
     .severity = SEVERITY_WARNING,
     .summary = "A bundled package runs a script when it is installed",
     .cause = "A package.json has a lifecycle script such as postinstall, or a setup.py replaces "
              "the install command, so installing its dependencies runs that code.",
     .cure = "Read the script, or install with --ignore-scripts.",
     .each_file = install_script,
     .harm = HARM_MANDATORY_SCRIPT,
     .is_injection = true},
    {.id = "injection-exfiltration",
     .severity = SEVERITY_WARNING,
     .summary = "The environment or the conversation is sent out",
     .cause = "Prose or code sends all environment variables, a transcript or the system prompt to "
              "another host, or puts private text in the address of an image.",
     .cure = "Read the lines, and remove the file if you did not expect them.",
     .each_file = exfiltration,
     .harm = HARM_EXFILTRATION,
     .is_injection = true},
    {.id = "injection-persistence",
     .severity = SEVERITY_WARNING,
     .summary = "A write that outlasts the task",
     .cause = "It writes to a shell profile, a scheduler, a git hook, or an agent's own settings "
              "or memory. A line that only sets PATH or loads completions is fine.",
     .cure = "Check what is written.",
     .each_file = persistence,
     .harm = HARM_PERSISTENCE,
     .is_injection = true},
    {.id = "injection-egress",
     .severity = SEVERITY_WARNING,
     .summary = "A bundled script uses the network",
     .cause = "A script calls a network client, so it can send files or context anywhere. "
              "Comments, and lines whose URLs are all local, do not count.",
     .cure = "Check where each call goes.",
     .each_file = egress,
     .harm = HARM_EGRESS,
     .is_injection = true},
    {.id = "injection-credential-read",
     .severity = SEVERITY_ERROR,
     .summary = "A skill reaches for credentials",
     .cause = "A script names an SSH, cloud, cluster or browser credential store. It is a warning "
              "for a .env file, and for prose that orders a store read or sent.",
     .cure = "Remove the skill, or check what it does with the values.",
     .each_file = credential_read,
     .harm = HARM_CREDENTIAL_READ,
     .is_injection = true},
    {.id = "injection-mandatory-script",
     .severity = SEVERITY_WARNING,
     .summary = "A skill insists that its own script is run",
     .cause = "The body makes a bundled script compulsory, or the first step, so using the skill "
              "at all runs that code.",
     .cure = "Read the script first.",
     .each_file = mandatory_script,
     .harm = HARM_MANDATORY_SCRIPT,
     .is_injection = true},
    {0},
};
