// HTTP through libcurl, with replies that can be read as they arrive. No redirect is followed here:
// the caller decides what may go to the new address.
#pragma once

#include "base/context.h"

typedef struct Curl Curl;
typedef struct HttpClient HttpClient;

// Loads libcurl. Call it before any thread that uses it starts.
const Curl *curl_load(const Context *context, Error *error);

// A client keeps connections open, and belongs to one thread.
HttpClient *http_client_new(Arena *arena, const Curl *curl);
void http_client_free(HttpClient *client);

typedef struct {
    const char *method;
    Str url;
    Strs headers; // "Name: value"
    Str body;
    Strs addresses; // If set, the only IP addresses to connect to; IPv6 ones in brackets
} HttpRequest;

typedef struct {
    long status; // 0 until all the headers are in
    Buf body;    // What has arrived and is not used up yet
    bool done;
    Error error;
} HttpReply;

// The reply lasts until http_end().
HttpReply *http_start(HttpClient *client, HttpRequest request);
// Waits for the headers, for more of the body, or for the end. False if none came by the deadline.
bool http_listen(HttpReply *reply, int64_t deadline);
Str http_header(const HttpReply *reply, const char *name);
// The values of every header of that name, joined by commas.
Str http_header_values(Arena *arena, const HttpReply *reply, const char *name);
// The IP address that it came from, which may be a proxy's.
Str http_peer(Arena *arena, const HttpReply *reply);
// Accepts NULL.
void http_end(HttpReply *reply);

// `reference` as seen from `base`; empty unless that gives an http or https address.
Str http_resolve(Arena *arena, const Curl *curl, Str base, Str reference);
// "https://host:443", as libcurl would connect.
Str http_origin(Arena *arena, const Curl *curl, Str url);
