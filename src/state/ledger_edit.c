#include "state/ledger_edit.h"

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/write.h"
#include "format/config.h"
#include "format/json.h"
#include "format/limits.h"
#include "format/text.h"

enum { LONGEST_LAST_VALUE = 2000 }; // In lines

typedef struct {
    Arena *arena;
    Str file, text;
    FolderLock lock;
    Acks acks;
    Error error;
} LedgerEdit;

static Acks parse_acks(LedgerEdit *edit, Str text)
{
    Ledger parsed = ledger_parse(edit->arena, edit->file, text);
    if (!failed(edit->error))
        edit->error = parsed.acks_error;
    return parsed.acks;
}

static LedgerEdit begin(Arena *arena, Str file, Str within)
{
    LedgerEdit edit = {.arena = arena, .file = file_real_path(arena, ON_DISK, file), .lock.fd = -1};
    if (within.len && !stays_within(arena, file, within)) {
        edit.error.cause = S("it is a link that leads out of the project");
        return edit;
    }
    edit.lock = folder_lock(arena, ON_DISK, path_parent(edit.file));
    FileContent content = file_read(arena, ON_DISK, edit.file, MAX_CONFIG_BYTES);
    edit.error = failed(edit.lock.error) || content.missing ? edit.lock.error : content.error;
    edit.text = content.bytes;
    edit.acks = parse_acks(&edit, edit.text);
    return edit;
}

static Error finish(LedgerEdit *edit, Str text)
{
    if (!failed(edit->error) && !str_eq(text, edit->text))
        edit->error = file_replace_locked(edit->arena, edit->lock, edit->file, text);
    folder_unlock(edit->lock);
    return edit->error;
}

Str toml_string(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    for (Rune rune; utf8_next(&text, &rune);) {
        if (is_one_of(rune.code, "\"\\"))
            buf_char(&out, '\\');
        if (rune_is_showable(rune.code)) {
            buf_rune(&out, rune.code);
        } else {
            buf_add(&out, rune.code > 0xFFFF ? S("\\U") : S("\\u"));
            buf_hex(&out, (uint64_t)rune.code, rune.code > 0xFFFF ? 8 : 4);
        }
    }
    return fmt(arena, "\"{}\"", buf_str(&out));
}

static void write_ack(Buf *out, Ack ack)
{
    Arena *arena = out->arena;
    Strs names = {0};
    FOR_EACH (name, ack.names)
        PUSH(arena, names, toml_string(arena, name));
    PUT(out, "[[ack]]\ncheck = {}\nskills = [{}]\nfingerprint = {}\n",
        toml_string(arena, ack.check), strs_join(arena, names, ", "),
        toml_string(arena, ack.fingerprint));
    if (ack.note.len)
        PUT(out, "note = {}\n", toml_string(arena, ack.note));
    PUT(out, "date = {}\n", ack.date);
    if (ack.expires.len)
        PUT(out, "expires = {}\n", ack.expires);
    if (ack.covers_instructions)
        buf_add(out, S("has_instructions = false\n"));
}

static Str ack_key(Arena *arena, Ack ack)
{
    return fmt(arena, "{} {} {}", ack.fingerprint, ack.expires, ack.note);
}

Error ledger_append(Arena *arena, Str file, Str within, Acks acks)
{
    LedgerEdit edit = begin(arena, file, within);
    // Another run may have recorded the same decision since this one scanned.
    Map recorded = {0};
    FOR_EACH (ack, edit.acks)
        map_add(arena, &recorded, ack_key(arena, ack));
    Buf added = buf_new(arena);
    FOR_EACH (ack, acks) {
        if (!map_add(arena, &recorded, ack_key(arena, ack)))
            continue;
        if (edit.text.len + added.len)
            PUT(&added, added.len || str_ends(edit.text, "\n") ? "\n" : "\n\n");
        write_ack(&added, ack);
    }
    Str line_end = str_has(edit.text, "\r\n") ? S("\r\n") : S("\n");
    Str text = fmt(arena, "{}{}", edit.text, str_replace(arena, buf_str(&added), "\n", line_end));
    bool was_sound = !failed(edit.error);
    parse_acks(&edit, text);
    if (was_sound && failed(edit.error))
        edit.error.cause = S("an [[ack]] table cannot follow its 'ack = [...]' line; remove that "
                             "line, or rewrite it as [[ack]] tables");
    return finish(&edit, text);
}

size_t line_offset(Str text, size_t line)
{
    Str rest = text;
    while (--line && rest.len)
        str_cut(&rest, '\n');
    return text.len - rest.len;
}

// Everything that the ledger says, leaving out the ack at `index`.
static Str meaning(Arena *arena, Str text, size_t index)
{
    const Value *root = config_parse(arena, text, SYNTAX_TOML).root;
    Value *kept = value_list(arena);
    FOR_EACH (member, value_members(root)) {
        if (!str_is(member.key, "ack"))
            PUSH(arena, kept->items, member.value);
        FOR_EACH (ack, member.value->items)
            if (str_is(member.key, "ack") && ack_index != index)
                PUSH(arena, kept->items, ack);
    }
    return root ? json_text(arena, kept, JSON_CANONICAL) : S("");
}

// The last value may span lines, so the cut grows until it removes that ack and nothing else.
static Str without_ack(LedgerEdit *edit, Str text, size_t index)
{
    Ack ack = edit->acks.at[index];
    Str before = str_take(text, line_offset(text, ack.line));
    Str header = utf8_trim(text_line(text, ack.line));
    str_eat(&header, BOM);
    if (str_is(before, "") && str_starts(text, BOM))
        before = S(BOM);
    if (str_ends(before, "\n\n") || str_ends(before, "\n\r\n"))
        before.len -= str_ends(before, "\r\n") ? 2 : 1;
    Str wanted = meaning(edit->arena, text, index);
    for (size_t extra = 1; str_starts(header, "[[") && extra <= LONGEST_LAST_VALUE; extra++) {
        Arena scratch = {0};
        Str after = str_skip(text, line_offset(text, ack.last_key_line + extra));
        bool is_exact =
            str_eq(meaning(&scratch, fmt(&scratch, "{}{}", before, after), SIZE_MAX), wanted);
        arena_free(&scratch);
        if (is_exact)
            return fmt(edit->arena, "{}{}", before, after);
    }
    edit->error =
        (Error){S("this ack is not a plain [[ack]] table, so remove it by hand"), ack.line, 0};
    return text;
}

Error ledger_remove(Arena *arena, Str file, Str within, Strs fingerprints)
{
    LedgerEdit edit = begin(arena, file, within);
    Str text = edit.text;
    // From the end, so that the earlier acks keep their line numbers.
    for (size_t i = edit.acks.len; i > 0 && !failed(edit.error); i--)
        if (strs_have(fingerprints, edit.acks.at[i - 1].fingerprint))
            text = without_ack(&edit, text, i - 1);
    return finish(&edit, text);
}
