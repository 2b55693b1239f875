// A client with a private key proves itself by a signed JWT (RFC 7523). The user's openssl reads
// the key and signs, so loadout never holds it.
#include "remote/oauth/oauth.h"

#include "base/base64.h"
#include "base/path.h"
#include "format/json.h"
#include "remote/variables.h"

#include <time.h>

enum { LIFETIME_SECONDS = 300, P256_BYTES = 32, SHORTEST_RSA_BYTES = 256 };

static Str encoded(Arena *arena, const Value *value)
{
    return to_base64url(arena, json_text(arena, value, JSON_COMPACT));
}

// The audience is the issuer, and not the token endpoint: any issuer can name another's endpoint.
static Str unsigned_token(OAuth *o, const Login *login, const char *algorithm)
{
    Arena *arena = o->arena;
    size_t now = (size_t)time(NULL);
    Value *header = value_map(arena);
    value_put_text(arena, header, "alg", str(algorithm));
    if (login->client.key_id.len)
        value_put_text(arena, header, "kid", login->client.key_id);
    Value *claims = value_map(arena);
    value_put_text(arena, claims, "iss", login->client.id);
    value_put_text(arena, claims, "sub", login->client.id);
    value_put_text(arena, claims, "aud", login->issuer);
    value_put_text(arena, claims, "jti", oauth_random_word(o));
    value_put(arena, claims, "iat", value_count(arena, now));
    value_put(arena, claims, "exp", value_count(arena, now + LIFETIME_SECONDS));
    return fmt(arena, "{}.{}", encoded(arena, header), encoded(arena, claims));
}

// With an empty password, it fails at once where it would ask for one.
static Error sign_file(const Context *context, Str key_file, Str path, Str *signature)
{
    Arena *arena = context->arena;
    Str openssl = find_program(arena, context_variable(context, S("PATH")), S("openssl"));
    if (!openssl.len)
        return (Error){.cause = S("is not on PATH")};
    Launch launch = {.variables = inherited_variables(context), .has_no_terminal = true};
    PUSH(arena, launch.arguments, openssl);
    FOR_EACH_FIELD (word, S("dgst -sha256 -passin pass: -sign"), ' ')
        PUSH(arena, launch.arguments, word);
    PUSH(arena, launch.arguments, key_file);
    PUSH(arena, launch.arguments, path);
    Process process = process_start(arena, launch);
    if (failed(process.error))
        return new_error(arena, "could not be started: {}", process.error.cause);
    Error error = finish_command(arena, &process);
    *signature = buf_str(&process.stdout_text);
    return error;
}

static Str signature_of(OAuth *o, Str key_file, Str text)
{
    // A renewal runs on a thread, which has an arena of its own.
    Context context = *o->context;
    context.arena = o->arena;
    Str folder = path_join(o->arena, temporary_folder(&context), S("loadout-"));
    Error error = make_unique_folder(o->arena, ON_DISK, &folder);
    if (failed(error)) {
        oauth_fail(o, "no temporary folder can be made: {}", error.cause);
        return S("");
    }
    Str path = path_join(o->arena, folder, S("claims"));
    Str signature = {0};
    error = file_create_unflushed(o->arena, ON_DISK, path, text, S_IRUSR | S_IWUSR);
    if (failed(TRY(error, sign_file(&context, key_file, path, &signature))))
        oauth_fail(o, "cannot sign with {}: openssl {}", key_file, error.cause);
    remove_all(o->arena, ON_DISK, folder);
    return signature;
}

// Takes one INTEGER of DER off the front, and adds it with a fixed width.
static bool move_number(Str *der, Buf *out)
{
    size_t length = (unsigned char)str_at(*der, 1);
    if (str_at(*der, 0) != 2 || der->len < 2 + length)
        return false;
    Str number = str_take(str_skip(*der, 2), length);
    *der = str_skip(*der, 2 + length);
    if (!str_at(number, 0))
        number = str_skip(number, 1);
    for (size_t width = number.len; width < P256_BYTES; width++)
        buf_char(out, 0);
    buf_add(out, number);
    return number.len <= P256_BYTES;
}

// openssl gives a SEQUENCE of two numbers, which a JWT has side by side. Empty if it is no such.
static Str p256_signature(Arena *arena, Str der)
{
    Buf pair = buf_new(arena);
    Str numbers = str_skip(der, 2);
    if (str_at(der, 0) != 0x30 || !move_number(&numbers, &pair) || !move_number(&numbers, &pair) ||
        numbers.len)
        return S("");
    return buf_str(&pair);
}

// Only a signature tells the kind of key, and the kind is part of what is signed.
Str oauth_assertion(OAuth *o, const Login *login)
{
    Str key_file = login->client.key_file;
    Str token = unsigned_token(o, login, "ES256");
    Str signature = signature_of(o, key_file, token);
    if (signature.len >= SHORTEST_RSA_BYTES) {
        token = unsigned_token(o, login, "RS256");
        signature = signature_of(o, key_file, token);
    } else {
        signature = p256_signature(o->arena, signature);
    }
    if (!signature.len) {
        oauth_fail(o, "{} is neither a P-256 key nor an RSA key of at least 2,048 bits", key_file);
        return S("");
    }
    token = fmt(o->arena, "{}.{}", token, to_base64url(o->arena, signature));
    oauth_keep_secret(o, token);
    return token;
}
