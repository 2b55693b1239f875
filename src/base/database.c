// Reads rows through libsqlite3, which is loaded on first use.
#include "base/database.h"

#include "base/file.h"
#include "base/library.h"

#include <sqlite3.h>

enum { BUSY_WAIT_MS = 3000 };

// clang-format off
#define SQLITE_FUNCTIONS(F) \
    F(open_v2) F(close) F(errmsg) F(db_config) F(limit) F(busy_timeout) F(prepare_v2) F(bind_int64) \
    F(step) F(reset) F(finalize) F(column_count) F(column_int64) F(column_text) F(column_bytes)
// clang-format on
#define POINTER_TO(name) __typeof__(sqlite3_##name) *name;
#define NAME_OF(name) " sqlite3_" #name
#define ADDRESS_OF(name) (Function *)sqlite3_##name,

typedef struct {
    SQLITE_FUNCTIONS(POINTER_TO)
} Sqlite;

// On a database that nobody has open, even a reader would make the files of the write-ahead log,
// and leave them behind. "immutable" does without them.
static Str database_uri(Arena *arena, Str path)
{
    bool is_in_use = file_exists(ON_DISK, fmt(arena, "{}-wal", path)) ||
                     file_exists(ON_DISK, fmt(arena, "{}-journal", path));
    path = str_replace(arena, path, "%", S("%25"));
    path = str_replace(arena, str_replace(arena, path, "?", S("%3f")), "#", S("%23"));
    // An empty host comes first, or the server of a share would be taken for one.
    return fmt(arena, "file://{}{}?{}", str_starts(path, "/") ? "" : "/", path,
               is_in_use ? "mode=ro" : "immutable=1");
}

static bool visit_rows(Arena *arena, const Sqlite *sqlite, sqlite3_stmt *keys, sqlite3_stmt *row,
                       const RowQuery *query)
{
    int count = sqlite->column_count(row);
    Str *columns = NEW_ARRAY(arena, Str, (size_t)count);
    int status;
    while ((status = sqlite->step(keys)) == SQLITE_ROW) {
        sqlite->reset(row);
        sqlite->bind_int64(row, 1, sqlite->column_int64(keys, 0));
        status = sqlite->step(row);
        if (status == SQLITE_DONE || status == SQLITE_TOOBIG)
            continue;
        if (status != SQLITE_ROW)
            return false;
        for (int i = 0; i < count; i++) {
            columns[i].ptr = (const char *)sqlite->column_text(row, i);
            columns[i].len = (size_t)sqlite->column_bytes(row, i);
        }
        query->visit(query->state, columns);
    }
    return status == SQLITE_DONE;
}

static Error run_query(Arena *arena, const Sqlite *sqlite, sqlite3 *db, const RowQuery *query)
{
    sqlite->db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite->db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite->limit(db, SQLITE_LIMIT_LENGTH, (int)query->most_bytes);
    sqlite->busy_timeout(db, BUSY_WAIT_MS);
    sqlite3_stmt *keys = NULL;
    sqlite3_stmt *row = NULL;
    bool is_read = sqlite->prepare_v2(db, query->keys, -1, &keys, NULL) == SQLITE_OK &&
                   sqlite->prepare_v2(db, query->row, -1, &row, NULL) == SQLITE_OK &&
                   visit_rows(arena, sqlite, keys, row, query);
    Error error = {0};
    if (!is_read)
        error.cause = str_copy(arena, str(sqlite->errmsg(db)));
    sqlite->finalize(row);
    sqlite->finalize(keys);
    return error;
}

Error database_read(Arena *arena, Str path, const RowQuery *query)
{
    const Library library = {
        .files = "libsqlite3.so.0 /usr/lib/libsqlite3.dylib",
        .package = "SQLite (libsqlite3-0 on Debian, sqlite-libs on Fedora and Alpine)",
        .symbols = &SQLITE_FUNCTIONS(NAME_OF)[1],
        .linked = LINKED_FUNCTIONS(SQLITE_FUNCTIONS(ADDRESS_OF)),
    };
    Sqlite sqlite;
    Error error = library_load(arena, &library, &sqlite);
    if (failed(error))
        return error;
    sqlite3 *db = NULL;
    if (sqlite.open_v2(str_c(arena, database_uri(arena, path)), &db,
                       SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) == SQLITE_OK)
        error = run_query(arena, &sqlite, db, query);
    else
        error.cause = str_copy(arena, str(sqlite.errmsg(db)));
    sqlite.close(db);
    return error;
}
