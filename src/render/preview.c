// `preview` as text: where the skill would go, what it would lose, and the rule file.
#include "compat/skillporter/documents.h"
#include "render/rows.h"
#include "render/view.h"

static void write_file(Page *page, Str text)
{
    Strs lines = strs_split(page->out.arena, text, '\n');
    for (size_t i = 0; i < rows_shown(page, lines.len); i++)
        LINE(page, CYAN, "  {}", str_swap(page->out.arena, lines.at[i], "\t", ' '));
    rows_write_rest(page, lines.len);
}

static void preview_text(Page *page, const Result *result)
{
    const PreviewResult *preview = result->preview;
    PARAGRAPH(page, BOLD, 0, "{} for {}", preview->name, preview->harness->name);
    if (preview->plugin)
        PARAGRAPH(page, PLAIN, 2,
                  "It would come with the plugin {q}, as {q}. Its body is about {n} token{s}.",
                  preview->plugin->name, preview->item->name, preview->body_tokens);
    else if (preview->installed_path.len)
        PARAGRAPH(page, PLAIN, 2, "It would go, unchanged, to {}. Its body is about {n} token{s}.",
                  preview->installed_path, preview->body_tokens);
    // Why it would not load is among the losses.
    if (preview->item && item_is_active(preview->item)) {
        Status status = preview->item->status;
        PARAGRAPH(page, state_ink(status.state), 2, "It would be {}{}{}.", state_name(status.state),
                  status.reason.len ? ": " : "", status.reason);
    }
    if (page->is_verbose)
        write_file(page, preview->text);
    rows_write_sentences(page, S("Lost"), preview->losses);
    if (preview->harness->limitation) {
        rows_write_heading(page, S("Note"));
        page_paragraph(page, PLAIN, 2, str(preview->harness->limitation));
    }
    if (!preview->rule.path.len)
        return;
    rows_write_heading(page, fmt(page->out.arena, "As a rule file, {}", preview->rule.path));
    write_file(page, preview->rule.content);
    rows_write_sentences(page, S("Lost in a rule file"), preview->rule.losses);
}

const View PREVIEW_VIEW = {.write = preview_text, .json = skillporter_preview};
