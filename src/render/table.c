// Lays cells out in columns. Those that may shrink do so from the right, until the table fits.
#include "render/table.h"

#include "base/utf8.h"

enum { GAP = 2, WIDEST_CELL = 200 };

void table_add(Page *page, Table *table, Ink ink, Str text)
{
    PUSH(page->out.arena, table->cells, (Cell){.text = escaped(page->out.arena, text), .ink = ink});
}

static size_t *measure(const Page *page, const Table *table, size_t indent)
{
    size_t *widths = NEW_ARRAY(page->out.arena, size_t, table->column_count);
    FOR_EACH (cell, table->cells) {
        size_t i = cell_index % table->column_count;
        size_t width = utf8_width(cell.text);
        if (table->columns[i].narrowest)
            width = MIN(width, WIDEST_CELL);
        if (cell.text.len)
            widths[i] = MAX(widths[i], MAX(width, strlen(table->columns[i].title)));
    }
    size_t total = indent;
    for (size_t i = 0; i < table->column_count; i++)
        total += widths[i] ? widths[i] + GAP : 0;
    for (size_t i = table->column_count;
         i-- > 0 && page->look.width && total > page->look.width + GAP;) {
        size_t narrowest = table->columns[i].narrowest;
        if (!narrowest || widths[i] <= narrowest)
            continue;
        size_t cut = MIN(widths[i] - narrowest, total - GAP - page->look.width);
        widths[i] -= cut;
        total -= cut;
    }
    return widths;
}

static void write_row(Page *page, const Table *table, const Cell *cells, const size_t *widths,
                      size_t start)
{
    for (size_t i = 0; i < table->column_count; i++) {
        if (!widths[i])
            continue;
        Column column = table->columns[i];
        Str text = shortened(page->out.arena, cells[i].text, widths[i]);
        page_indent(page, start + (column.right_aligned ? widths[i] - utf8_width(text) : 0));
        if (column.is_prose)
            page_prose(page, cells[i].ink, start, cells[i].text);
        else
            page_write(page, cells[i].ink, text);
        start += widths[i] + GAP;
    }
    page_end_line(page);
}

void table_write(Page *page, const Table *table, size_t indent)
{
    const size_t *widths = measure(page, table, indent);
    Cell *titles = NEW_ARRAY(page->out.arena, Cell, table->column_count);
    for (size_t i = 0; i < table->column_count; i++)
        titles[i] = (Cell){.text = str(table->columns[i].title), .ink = DIM};
    if (titles[0].text.len)
        write_row(page, table, titles, widths, indent);
    for (size_t i = 0; i < table->cells.len; i += table->column_count)
        write_row(page, table, table->cells.at + i, widths, indent);
}
