// Reads and writes archives through libarchive, which is loaded on first use. Both directions hold
// each member to the same limits, so loadout never makes a pack that it would refuse.
#include "format/archive.h"

#include "base/library.h"
#include "base/system.h"
#include "format/file_names.h"
#include "format/limits.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    MAX_MEMBERS = 1000,
    MAX_LENIENT_MEMBERS = 100000,
    MAX_MEMBER_BYTES = 10 * MIB,
    MAX_TOTAL_BYTES = 50 * MIB,
    MAX_STREAM_BYTES = 64 * MIB, // Headers and padding too
    READ_SIZE = 64 * 1024,
    MEMBER_COST = 256, // Of a budget, so that empty members use it up too
    TAR_MAGIC_AT = 257,
};

// clang-format off
#define ARCHIVE_FUNCTIONS(F) \
    F(error_string) F(filter_bytes) F(read_new) F(read_support_filter_gzip) \
    F(read_support_format_tar) F(read_support_format_zip) F(read_open_memory) F(read_next_header) \
    F(read_data) F(read_free) F(write_new) F(write_add_filter_gzip) F(write_set_options) \
    F(write_set_format_pax_restricted) F(write_set_bytes_in_last_block) F(write_open) \
    F(write_header) F(write_data) F(write_close) F(write_free) F(entry_new) F(entry_free) \
    F(entry_pathname) F(entry_mode) F(entry_hardlink) F(entry_set_pathname) F(entry_set_mode) \
    F(entry_symlink) F(entry_size) F(entry_set_size) F(read_support_format_raw) F(format) F(filter_count)
// clang-format on
#define ARCHIVE_POINTER(name) __typeof__(archive_##name) *name;
#define ARCHIVE_SYMBOL(name) " archive_" #name
#define ARCHIVE_ADDRESS(name) (Function *)archive_##name,

typedef struct {
    struct {
        ARCHIVE_FUNCTIONS(ARCHIVE_POINTER)
    } call;
    Arena *arena;
    struct archive *handle;
    Locale locale;
    bool is_lenient;
} Archiver;

// libarchive converts names to and from the thread's locale, and gives up on what that lacks.
static Error start(Archiver *a, bool in_utf8)
{
    const Library library = {
        .files = "libarchive.so.13 /usr/lib/libarchive.2.dylib",
        .package = "libarchive (libarchive13 on Debian, libarchive on Fedora and Alpine)",
        .symbols = &ARCHIVE_FUNCTIONS(ARCHIVE_SYMBOL)[1],
        .linked = LINKED_FUNCTIONS(ARCHIVE_FUNCTIONS(ARCHIVE_ADDRESS)),
    };
    Error error = library_load(a->arena, &library, &a->call);
    if (!failed(error) && in_utf8)
        a->locale = locale_enter_utf8();
    return error;
}

static Error library_error(const Archiver *a, const char *what)
{
    Str cause = str(a->call.error_string(a->handle));
    return new_error(a->arena, cause.len ? "{} ({})" : "{}", what, cause);
}

static Error member_error(Arena *arena, Str name, const char *fault)
{
    return new_error(arena, "'{}' {}", str_take(name, 200), fault);
}

static const char *member_fault(TreeFile file)
{
    if (path_fault(file.path))
        return path_fault(file.path);
    if (file.kind == TREE_SPECIAL)
        return "is a hard link or a special file";
    return file.bytes.len > MAX_MEMBER_BYTES ? "is over the limit of 10 MiB" : NULL;
}

static Error check_total(size_t total)
{
    if (total > MAX_TOTAL_BYTES)
        return (Error){.cause = S("it unpacks to more than the limit of 50 MiB")};
    return (Error){0};
}

static Error check_member(Arena *arena, TreeFile file, size_t count, size_t total)
{
    if (count > MAX_MEMBERS)
        return (Error){.cause = S("it has more than the limit of 1,000 members")};
    if (file.kind != TREE_FILE && !path_fault(file.path))
        return member_error(arena, file.path, "is a link or a special file");
    if (member_fault(file))
        return member_error(arena, file.path, member_fault(file));
    return check_total(total);
}

// No honest archive has a name that leads out of it.
static Error check_leniently(Arena *arena, TreeFile *file, size_t count, size_t total)
{
    const char *fault = member_fault(*file);
    if (count > MAX_LENIENT_MEMBERS)
        return (Error){.cause = S("it has more than the limit of 100,000 members")};
    if (str_starts(file->path, "/") || str_has(fmt(arena, "/{}/", file->path), "/../") ||
        str_count(file->path, '/') >= MAX_NESTING)
        return member_error(arena, file->path, fault);
    if (fault)
        *file = (TreeFile){.path = file->path, .kind = TREE_UNREADABLE, .bytes = str(fault)};
    return check_total(total);
}

// Without the "." and empty parts that `tar -c .` and others write.
static Str tidy_name(Arena *arena, Str name)
{
    name = str_swap(arena, name, "\\", '/');
    Strs parts = {0};
    FOR_EACH_FIELD (part, name, '/')
        if (part.len && !str_is(part, "."))
            PUSH(arena, parts, part);
    return str_starts(name, "/") ? name : strs_join(arena, parts, "/");
}

// A header may understate the size, so what really comes out is counted.
static Error read_content(const Archiver *a, struct archive_entry *entry, size_t most, Str *bytes)
{
    Arena scratch = {0};
    Buf content = buf_new(&scratch);
    la_ssize_t got = 1;
    while (got > 0 && content.len <= most) {
        buf_reserve(&content, READ_SIZE);
        got = a->call.read_data(a->handle, content.ptr + content.len, READ_SIZE);
        content.len += (size_t)MAX(got, 0);
    }
    // libarchive leaves out the hole at the end of a sparse file.
    size_t stated = MIN((size_t)MAX(a->call.entry_size(entry), 0), most + 1);
    if (got >= 0 && stated > content.len && !S_ISDIR(a->call.entry_mode(entry)))
        buf_repeat(&content, '\0', stated - content.len);
    *bytes = str_copy(a->arena, buf_str(&content));
    arena_free(&scratch);
    return got < 0 ? library_error(a, "it is damaged") : (Error){0};
}

static Error read_member(const Archiver *a, struct archive_entry *entry, size_t count, Tree *tree)
{
    mode_t mode = a->call.entry_mode(entry);
    bool is_folder = S_ISDIR(mode);
    bool is_plain = (is_folder || S_ISREG(mode)) && !a->call.entry_hardlink(entry);
    TreeFile file = {.path = tidy_name(a->arena, str(a->call.entry_pathname(entry))),
                     .kind = is_plain ? TREE_FILE : TREE_SPECIAL,
                     .is_executable = mode & S_IXUSR};
    if (!file.path.len && !is_folder)
        return (Error){.cause = S("a member has no readable name")};
    Error error = is_plain ? read_content(a, entry, MAX_MEMBER_BYTES, &file.bytes) : (Error){0};
    tree->size += file.bytes.len;
    if (S_ISLNK(mode)) {
        file.kind = TREE_LINK;
        file.is_executable = false;
        file.bytes = str_copy(a->arena, str(a->call.entry_symlink(entry)));
    }
    size_t total = a->call.filter_bytes(a->handle, 0) > MAX_STREAM_BYTES ? SIZE_MAX : tree->size;
    if (a->is_lenient)
        TRY(error, check_leniently(a->arena, &file, count, total));
    else
        TRY(error, check_member(a->arena, file, count, total));
    if (!is_folder)
        PUSH(a->arena, tree->files, file);
    return error;
}

static Error read_members(const Archiver *a, Str bytes, Tree *tree)
{
    a->call.read_support_filter_gzip(a->handle);
    a->call.read_support_format_tar(a->handle);
    a->call.read_support_format_zip(a->handle);
    if (!bytes.len || a->call.read_open_memory(a->handle, bytes.ptr, bytes.len) != ARCHIVE_OK)
        return (Error){.cause = S("it is not a zip or tar archive")};
    Error error = {0};
    for (size_t count = 1; !failed(error); count++) {
        struct archive_entry *entry = NULL;
        int status = a->call.read_next_header(a->handle, &entry);
        if (status == ARCHIVE_EOF)
            return a->is_lenient ? error : check_collisions(a->arena, tree);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return library_error(a, "it is damaged");
        error = read_member(a, entry, count, tree);
    }
    return error;
}

static Tree unpack(Arena *arena, Str bytes, bool is_lenient)
{
    Archiver a = {.arena = arena, .is_lenient = is_lenient};
    // Left unconverted, a tar's names keep their exact bytes, which a pack's hashes cover.
    Tree tree = {.error = start(&a, str_starts(bytes, "PK"))};
    if (failed(tree.error))
        return tree;
    a.handle = a.call.read_new();
    tree.error = read_members(&a, bytes, &tree);
    a.call.read_free(a.handle);
    locale_leave(a.locale);
    if (!failed(tree.error))
        tree_seal(arena, &tree);
    return tree;
}

Tree archive_unpack(Arena *arena, Str bytes)
{
    return unpack(arena, bytes, false);
}

Tree archive_unpack_leniently(Arena *arena, Str bytes)
{
    return unpack(arena, bytes, true);
}

bool is_archive(Str start)
{
    static const char *const signatures[] = {"PK\3\4",   "\x1F\x8B\x08",       "\3757zXZ",
                                             "Rar!\x1A", "7z\xBC\xAF\x27\x1C", "\x28\xB5\x2F\xFD"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (str_starts(start, signatures[i]))
            return true;
    return (str_starts(start, "BZh") && str_starts(str_skip(start, 4), "1AY&SY")) ||
           str_starts(str_skip(start, TAR_MAGIC_AT), "ustar");
}

typedef struct {
    size_t *budget;
    size_t streamed; // Bytes of the uncompressed stream that have been paid for
    MemberVisitor *visit;
    void *state;
} Visit;

static Error visit_member(const Archiver *a, struct archive_entry *entry, Visit *v)
{
    Arena scratch = {0};
    Archiver reader = *a;
    reader.arena = &scratch;
    Str bytes = {0};
    Error error = read_content(&reader, entry, MIN(*v->budget, MAX_TEXT_BYTES), &bytes);
    error.cause = str_copy(a->arena, error.cause);
    // A tar's headers can be a bomb too.
    size_t streamed = MAX((size_t)a->call.filter_bytes(a->handle, 0), v->streamed);
    size_t cost = MAX(bytes.len + MEMBER_COST, streamed - v->streamed);
    v->streamed = streamed;
    if (cost > *v->budget || bytes.len > MAX_TEXT_BYTES)
        error = (Error){.cause = S("it unpacks to too much"), .kind = ERROR_LIMIT};
    *v->budget -= MIN(cost, *v->budget);
    if (bytes.len && error.kind != ERROR_LIMIT)
        v->visit(v->state, tidy_name(&scratch, str(a->call.entry_pathname(entry))), bytes);
    arena_free(&scratch);
    return error;
}

static Error visit_members(const Archiver *a, Str bytes, Visit *v)
{
    const Error unknown = {
        .cause = S("it is not a zip, tar or gzip file, which are all that loadout opens")};
    a->call.read_support_filter_gzip(a->handle);
    a->call.read_support_format_tar(a->handle);
    a->call.read_support_format_zip(a->handle);
    a->call.read_support_format_raw(a->handle);
    if (!bytes.len || a->call.read_open_memory(a->handle, bytes.ptr, bytes.len) != ARCHIVE_OK)
        return unknown;
    Error error = {0};
    while (!failed(error)) {
        struct archive_entry *entry = NULL;
        int status = a->call.read_next_header(a->handle, &entry);
        if (status == ARCHIVE_EOF)
            break;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return library_error(a, "it is damaged");
        // The raw format takes anything, and is wanted only for a lone compressed file.
        if (a->call.format(a->handle) == ARCHIVE_FORMAT_RAW && a->call.filter_count(a->handle) < 2)
            return unknown;
        error = visit_member(a, entry, v);
    }
    return error;
}

Error archive_visit(Arena *arena, Str bytes, size_t *budget, MemberVisitor *visit, void *state)
{
    Archiver a = {.arena = arena};
    Error error = start(&a, true);
    if (failed(error))
        return error;
    a.handle = a.call.read_new();
    error = visit_members(&a, bytes, &(Visit){.budget = budget, .visit = visit, .state = state});
    a.call.read_free(a.handle);
    locale_leave(a.locale);
    return error;
}

static la_ssize_t collect(struct archive *handle, void *out, const void *bytes, size_t count)
{
    (void)handle;
    buf_add(out, (Str){bytes, count});
    return (la_ssize_t)count;
}

static bool write_member(const Archiver *a, TreeFile file)
{
    struct archive_entry *entry = a->call.entry_new();
    a->call.entry_set_pathname(entry, str_c(a->arena, file.path));
    a->call.entry_set_mode(entry, S_IFREG | (file.is_executable ? 0755 : 0644));
    a->call.entry_set_size(entry, (la_int64_t)file.bytes.len);
    bool is_written =
        a->call.write_header(a->handle, entry) >= ARCHIVE_WARN &&
        (!file.bytes.len || a->call.write_data(a->handle, file.bytes.ptr, file.bytes.len) >= 0);
    a->call.entry_free(entry);
    return is_written;
}

static bool write_members(const Archiver *a, const Tree *tree, Buf *out)
{
    bool is_going = a->call.write_set_format_pax_restricted(a->handle) == ARCHIVE_OK &&
                    a->call.write_add_filter_gzip(a->handle) == ARCHIVE_OK &&
                    a->call.write_set_options(a->handle, "gzip:!timestamp") == ARCHIVE_OK &&
                    a->call.write_set_bytes_in_last_block(a->handle, 1) == ARCHIVE_OK &&
                    a->call.write_open(a->handle, out, NULL, collect, NULL) == ARCHIVE_OK;
    FOR_EACH (file, tree->files)
        is_going = is_going && write_member(a, file);
    return is_going && a->call.write_close(a->handle) == ARCHIVE_OK;
}

Error archive_pack(Arena *arena, const Tree *tree, Str *bytes)
{
    Error error = check_collisions(arena, tree);
    size_t total = 0;
    FOR_EACH (file, tree->files) {
        total += file.bytes.len;
        TRY(error, check_member(arena, file, file_index + 1, total));
    }
    Archiver a = {.arena = arena};
    if (failed(TRY(error, start(&a, true))))
        return error;
    Buf out = buf_new(arena);
    a.handle = a.call.write_new();
    if (!write_members(&a, tree, &out))
        error = library_error(&a, "it cannot be packed");
    a.call.write_free(a.handle);
    locale_leave(a.locale);
    *bytes = buf_str(&out);
    return error;
}
