// Signs the host, the date, any session token and the body. libcurl can sign too, but versions that
// are still in wide use sign the path as it is sent. AWS wants it encoded once more, which matters
// for every model whose id holds a colon.
#include "remote/aws_signature.h"

#include "base/sha256.h"
#include "format/url.h"

#define ALGORITHM "AWS4-HMAC-SHA256"

static Sha256 keyed(Str key, char pad)
{
    char block[SHA256_BLOCK];
    for (size_t i = 0; i < sizeof block; i++)
        block[i] = (char)(str_at(key, i) ^ pad);
    Sha256 hash = sha256_start();
    return *sha256_add(&hash, (Str){block, sizeof block});
}

static Sha256 hmac(Arena *arena, Str key, Str message)
{
    enum { INNER_PAD = 0x36, OUTER_PAD = 0x5c };
    Sha256 long_key = sha256_start();
    if (key.len > SHA256_BLOCK)
        key = sha256_bytes(arena, sha256_add(&long_key, key));
    Sha256 inner = keyed(key, INNER_PAD);
    Sha256 outer = keyed(key, OUTER_PAD);
    return *sha256_add(&outer, sha256_bytes(arena, sha256_add(&inner, message)));
}

// The key is derived from the secret by each part of the scope in turn.
static Str signature(Arena *arena, Str secret, Str scope, Str text)
{
    Str key = fmt(arena, "AWS4{}", secret);
    FOR_EACH_FIELD (part, scope, '/') {
        Sha256 next = hmac(arena, key, part);
        key = sha256_bytes(arena, &next);
    }
    Sha256 whole = hmac(arena, key, text);
    return sha256_hex(arena, &whole);
}

// 20260720T100001Z
static Str basic_time(Arena *arena, Moment now)
{
    Str text = moment_text(arena, now - now % SECOND);
    return str_replace(arena, str_replace(arena, text, "-", S("")), ":", S(""));
}

Strs aws_signed_headers(Arena *arena, const AwsKeys *keys, HttpRequest request, Moment now)
{
    Url url = url_parse(request.url);
    Str time = basic_time(arena, now);
    Strs headers = {0};
    PUSH(arena, headers, fmt(arena, "host:{}{}{}", url.host, url.port.len ? ":" : "", url.port));
    PUSH(arena, headers, fmt(arena, "x-amz-date:{}", time));
    Str names = S("host;x-amz-date");
    if (keys->session_token.len) {
        PUSH(arena, headers, fmt(arena, "x-amz-security-token:{}", keys->session_token));
        names = S("host;x-amz-date;x-amz-security-token");
    }
    Str canonical =
        fmt(arena, "{}\n{}\n\n{}\n\n{}\n{}", request.method, percent_encoded(arena, url.path, "/"),
            strs_join(arena, headers, "\n"), names, sha256(arena, request.body));
    Str scope = fmt(arena, "{}/{}/bedrock/aws4_request", str_take(time, str_span(time, DIGITS)),
                    keys->region);
    Str text = fmt(arena, ALGORITHM "\n{}\n{}\n{}", time, scope, sha256(arena, canonical));
    PUSH(arena, headers,
         fmt(arena, "Authorization: " ALGORITHM " Credential={}/{}, SignedHeaders={}, Signature={}",
             keys->key_id, scope, names, signature(arena, keys->secret, scope, text)));
    FOR_EACH (header, request.headers)
        PUSH(arena, headers, header);
    return headers;
}
