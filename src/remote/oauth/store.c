// Each login is a JSON file in a folder that is named for the hash of its server's address. The
// folder is what gets locked, so one slow issuer delays no other.
#include "remote/oauth/login.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/sha256.h"
#include "format/json.h"
#include "format/url.h"

enum { OWNER_ONLY = 0600 };

#define LOGIN_FILE "login.json"
#define DRAFT_FILE "login.tmp"

static const struct {
    const char *key;
    size_t offset;
} TEXT_FIELDS[] = {
    {"address", offsetof(Login, address)},
    {"resource", offsetof(Login, resource)},
    {"issuer", offsetof(Login, issuer)},
    {"token_endpoint", offsetof(Login, token_endpoint)},
    {"revocation_endpoint", offsetof(Login, revocation_endpoint)},
    {"scope", offsetof(Login, scope)},
    {"client_id", offsetof(Login, client.id)},
    {"client_secret", offsetof(Login, client.secret)},
    {"key_file", offsetof(Login, client.key_file)},
    {"key_id", offsetof(Login, client.key_id)},
    {"auth_method", offsetof(Login, client.auth_method)},
    {"redirect", offsetof(Login, client.redirect)},
    {"access_token", offsetof(Login, access_token)},
    {"refresh_token", offsetof(Login, refresh_token)},
    {0},
};

Str login_address(Arena *arena, const Curl *curl, Str url)
{
    url = http_resolve(arena, curl, S(""), url);
    if (!url.len)
        return url;
    Url parts = url_parse(url);
    Str origin = http_origin(arena, curl, url);
    str_eat_end(&origin, str_starts(origin, "https:") ? ":443" : ":80");
    return fmt(arena, "{}{}{}{}", origin, parts.path, parts.query.len ? "?" : "", parts.query);
}

static Str store_folder(Arena *arena, const Context *context)
{
    return path_join(arena, context->home, S(".loadout/logins"));
}

static Str login_folder(Arena *arena, const Context *context, Str address)
{
    return path_join(arena, store_folder(arena, context), sha256(arena, address));
}

static Login read_folder(Arena *arena, Str folder)
{
    FileContent file = file_read(arena, ON_DISK, path_join(arena, folder, S(LOGIN_FILE)), MIB);
    const Value *root = json_parse(arena, file.bytes).root;
    const Value *expires = value_get(root, "expires");
    Login login = {.client.is_given = value_is_true(value_get(root, "client_is_given")),
                   .has_no_user = value_is_true(value_get(root, "has_no_user"))};
    if (value_is(expires, VALUE_INTEGER))
        login.expires = (int64_t)MIN(str_to_count(expires->text), INT64_MAX);
    FOR_ROWS (field, TEXT_FIELDS, key)
        *(Str *)((char *)&login + field->offset) = value_get_text(root, field->key);
    if (!str_eq(path_name(folder), sha256(arena, login.address)))
        return (Login){0};
    return login;
}

Login login_read(Arena *arena, const Context *context, Str address)
{
    if (!context->home.len)
        return (Login){0};
    return read_folder(arena, login_folder(arena, context, address));
}

Logins logins_read(Arena *arena, const Context *context)
{
    Logins logins = {0};
    if (!context->home.len)
        return logins;
    Str store = store_folder(arena, context);
    Folder folder = folder_read(arena, ON_DISK, store);
    FOR_EACH (child, folder.children) {
        Login login = read_folder(arena, path_join(arena, store, child.name));
        if (login.address.len)
            PUSH(arena, logins, login);
    }
    return logins;
}

FolderLock login_lock(Arena *arena, const Context *context, Str address)
{
    Str store = store_folder(arena, context);
    make_private_folder(arena, store);
    // Some keep their home folder in git. This fails, harmlessly, once the file is there.
    file_create(arena, ON_DISK, path_join(arena, store, S(".gitignore")), S("*\n"), OWNER_ONLY);
    return folder_lock(arena, ON_DISK, login_folder(arena, context, address));
}

static Str login_text(Arena *arena, const Login *login)
{
    Value *root = value_map(arena);
    FOR_ROWS (field, TEXT_FIELDS, key)
        value_put_text(arena, root, field->key,
                       *(const Str *)((const char *)login + field->offset));
    value_put(arena, root, "expires", value_count(arena, (size_t)login->expires));
    value_put(arena, root, "client_is_given", value_bool(arena, login->client.is_given));
    value_put(arena, root, "has_no_user", value_bool(arena, login->has_no_user));
    return stored_json(arena, root);
}

// Not file_replace(), whose new file anyone may read at first.
Error login_write(Arena *arena, const Context *context, const Login *login)
{
    Str folder = login_folder(arena, context, login->address);
    Str draft = path_join(arena, folder, S(DRAFT_FILE));
    remove_all(arena, ON_DISK, draft);
    Error error = file_create(arena, ON_DISK, draft, login_text(arena, login), OWNER_ONLY);
    TRY(error, file_rename(arena, ON_DISK, draft, path_join(arena, folder, S(LOGIN_FILE))));
    if (!failed(error))
        folder_flush(arena, ON_DISK, folder);
    return error;
}

// The folder stays, since another run may be waiting for its lock.
static Error empty_folder(Arena *arena, Str folder)
{
    remove_all(arena, ON_DISK, path_join(arena, folder, S(DRAFT_FILE)));
    return remove_all(arena, ON_DISK, path_join(arena, folder, S(LOGIN_FILE)));
}

Error login_remove(Arena *arena, const Context *context, Str address)
{
    return empty_folder(arena, login_folder(arena, context, address));
}

size_t logins_remove_damaged(Arena *arena, const Context *context)
{
    size_t count = 0;
    if (!context->home.len)
        return count;
    Str store = store_folder(arena, context);
    Folder all = folder_read(arena, ON_DISK, store);
    FOR_EACH (child, all.children) {
        Str folder = path_join(arena, store, child.name);
        if (child.kind != FILE_FOLDER)
            continue;
        FolderLock lock = folder_lock(arena, ON_DISK, folder);
        bool has_file = file_exists(ON_DISK, path_join(arena, folder, S(LOGIN_FILE))) ||
                        file_exists(ON_DISK, path_join(arena, folder, S(DRAFT_FILE)));
        if (!failed(lock.error) && has_file && !read_folder(arena, folder).address.len)
            count += !failed(empty_folder(arena, folder));
        folder_unlock(lock);
    }
    return count;
}
