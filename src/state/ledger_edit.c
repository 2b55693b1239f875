// Writes and removes [[ack]] tables with the editor.
#include "state/ledger_edit.h"

#include "format/editor.h"

static const Value *ack_table(Arena *arena, Ack ack)
{
    Value *table = value_map(arena);
    value_put_text(arena, table, "check", ack.check);
    value_put(arena, table, "skills", value_strings(arena, ack.names));
    value_put_text(arena, table, "fingerprint", ack.fingerprint);
    if (ack.note.len)
        value_put_text(arena, table, "note", ack.note);
    value_put(arena, table, "date", value_new(arena, VALUE_DATE, ack.date));
    if (ack.expires.len)
        value_put(arena, table, "expires", value_new(arena, VALUE_DATE, ack.expires));
    if (ack.covers_instructions)
        value_put(arena, table, "has_instructions", value_bool(arena, false));
    return table;
}

static Error add_edit(Arena *arena, const Ledger *ledger, Editor *editor, Edits *edits)
{
    Edit edit = {.kind = EDIT_WRITE, .path = ledger->file};
    Error error = ledger->acks_error;
    TRY(error, editor_apply(editor, &edit.bytes));
    if (ledger->exists)
        edit.expected = expect_file(arena, ledger->bytes);
    if (!failed(error) && !str_eq(edit.bytes, ledger->bytes))
        PUSH(arena, *edits, edit);
    return error;
}

static Str decision_key(Arena *arena, Ack ack)
{
    return fmt(arena, "{} {} {}", ack.fingerprint, ack.expires, ack.note);
}

Error ledger_add_acks(Arena *arena, const Ledger *ledger, Acks acks, Edits *edits)
{
    // Another run may have recorded the same decision since this one scanned.
    Map recorded = {0};
    FOR_EACH (ack, ledger->acks)
        map_add(arena, &recorded, decision_key(arena, ack));
    Editor *editor = editor_open(arena, ledger->bytes, EDITOR_TOML);
    FOR_EACH (ack, acks)
        if (map_add(arena, &recorded, decision_key(arena, ack)))
            editor_append(editor, KEY_PATH("ack"), ack_table(arena, ack));
    return add_edit(arena, ledger, editor, edits);
}

Error ledger_remove_acks(Arena *arena, const Ledger *ledger, Strs fingerprints, Edits *edits)
{
    Map unwanted = {0};
    FOR_EACH (fingerprint, fingerprints)
        map_add(arena, &unwanted, fingerprint);
    Editor *editor = editor_open(arena, ledger->bytes, EDITOR_TOML);
    FOR_EACH (ack, ledger->acks)
        if (map_get(&unwanted, ack.fingerprint))
            editor_remove(editor, KEY_PATH("ack", ack_index));
    return add_edit(arena, ledger, editor, edits);
}
