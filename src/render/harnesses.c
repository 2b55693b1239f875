// `detect` and `matrix` as text, a table each.
#include "compat/skillporter/documents.h"
#include "render/table.h"
#include "render/view.h"

static void detect_text(Page *page, const Result *result)
{
    static const Column columns[] = {{.title = "harness"},
                                     {.title = "name"},
                                     {.title = "scanned"},
                                     {.title = "signs", .is_prose = true}};
    Arena *arena = page->out.arena;
    const DetectResult *detect = result->detect;
    if (!detect->harnesses.len) {
        PARAGRAPH(page, PLAIN, 0,
                  "No agent shows signs of use on PATH, in your home folder or in {}.",
                  detect->root);
        return;
    }
    Table table = TABLE(columns);
    FOR_EACH (detected, detect->harnesses) {
        table_add(page, &table, CYAN, str(detected.harness->id));
        table_add(page, &table, PLAIN, str(detected.harness->name));
        table_add(page, &table, PLAIN, detected.is_scanned ? S("yes") : S("no"));
        table_add(page, &table, PLAIN, strs_join(arena, skillporter_signs(arena, &detected), ", "));
    }
    table_write(page, &table, 0);
}

static Str known_from(const Harness *harness)
{
    if (harness->was_run)
        return S("running it");
    if (harness->verified & FACT_PATHS)
        return S("its docs");
    return S("unverified");
}

static Str skill_folders(Arena *arena, const Harness *harness, bool with_home)
{
    Strs folders = harness_skill_paths(arena, harness, LEVEL_PROJECT);
    if (with_home) {
        Strs in_home = harness_skill_paths(arena, harness, LEVEL_USER);
        FOR_EACH (folder, in_home)
            PUSH(arena, folders, folder);
    }
    return strs_join(arena, folders, ", ");
}

static void matrix_text(Page *page, const Result *result)
{
    static const Column columns[] = {{.title = "harness"},
                                     {.title = "known from"},
                                     {.title = "skill folders", .is_prose = true}};
    Table table = TABLE(columns);
    size_t others = 0;
    FOR_EACH (harness, result->matrix->harnesses) {
        bool is_well_known = harness->is_core || harness->was_run || harness->verified & FACT_PATHS;
        if (!page->is_verbose && !is_well_known) {
            others++;
            continue;
        }
        table_add(page, &table, CYAN, str(harness->id));
        table_add(page, &table, PLAIN, known_from(harness));
        table_add(page, &table, PLAIN, skill_folders(page->out.arena, harness, page->is_verbose));
    }
    table_write(page, &table, 0);
    if (others)
        PARAGRAPH(page, DIM, 0, "--verbose adds {n} more, and the folders in your home.", others);
}

const View DETECT_VIEW = {.write = detect_text, .json = skillporter_detect};
const View MATRIX_VIEW = {.write = matrix_text, .json = skillporter_matrix};
