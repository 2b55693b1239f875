// The readers of a login, and the guard on addresses. The guard is a pure function of text and
// numbers, so no address here is looked up or contacted.
#include "support.h"

#include "format/redirect.h"
#include "remote/oauth/oauth.h"

static void reads_bearer_challenges(void **state)
{
    const char *cases[][2] = {
        {"Bearer", "||"},
        {"Bearer resource_metadata=\"https://a.test/m?x=1,2\", scope=\"a b\"",
         "https://a.test/m?x=1,2|a b|"},
        {"bearer ERROR = insufficient_scope,Scope=a", "|a|insufficient_scope"},
        {"Bearer resource_metadata=https://a.test/m?x=1", "https://a.test/m?x=1||"},
        {"Basic realm=\"Bearer scope=x\", scope=y, Bearer scope=z", "|z|"},
        {"Negotiate YWJj==, Bearer scope=a, DPoP error=b", "|a|"},
        {"Bearer error_description=\"say \\\"no\\\", scope=x\", scope=\"\\a\"", "|a|"},
        {"Bearer scope=\"open\\", "|open|"},
        {"=,=\"", "||"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Challenge c = challenge_parse(*state, str(cases[i][0]));
        assert_str(*state, fmt(*state, "{}|{}|{}", c.resource_metadata, c.scope, c.error),
                   cases[i][1]);
    }
}

static void reads_the_browsers_request(void **state)
{
    const char *cases[][2] = {
        {"GET /callback?code=a%2Fb&state=s&iss=https%3A%2F%2Fa.test HTTP/1.1\r\nHost: h",
         "a/b|s|https://a.test|"},
        {"GET /?error=no&error_description=not+today&state=s#code=x HTTP/1.1", "|s||not today"},
        {"GET /favicon.ico HTTP/1.1\r\nReferer: /?code=a&state=s", "|||"},
        {"GET /?code=a&state=s&st%61te=t HTTP/1.1", "|||"},
        {"POST /?code=a&state=s HTTP/1.1", "|||"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Redirect r = redirect_of_request(*state, str(cases[i][0]));
        assert_str(*state,
                   fmt(*state, "{}|{}|{}|{}", r.code, r.state, r.issuer, r.error_description),
                   cases[i][1]);
    }
    assert_true(redirect_of_address(*state, S("/?code=a&iss=")).has_issuer);
}

static void reads_back_any_form(void **state)
{
    Random random = {1};
    for (size_t i = 0; i < 500; i++) {
        Str code = random_text(*state, &random, "a|&|=|+| |%|%41|#|?|\n|\xff|code=", 8);
        Buf form = buf_new(*state);
        form_add(&form, "code", code);
        form_add(&form, "state", S("s"));
        Redirect redirect =
            redirect_of_request(*state, fmt(*state, "GET /?{} HTTP/1.1", buf_str(&form)));
        assert_true(str_eq(redirect.code, code));
        assert_str(*state, redirect.state, "s");
    }
}

static IpAddresses numbers(Arena *arena, Str hosts)
{
    IpAddresses all = {0};
    FOR_EACH_FIELD (host, hosts, ' ') {
        IpAddresses one = host_parse(arena, host);
        assert_int_equal(one.len, 1);
        PUSH(arena, all, one.at[0]);
    }
    return all;
}

// The edges of each range, and the other ways to write an address.
static void allows_only_networks_as_open_as_the_servers(void **state)
{
    const char *hosts[] = {
        [NETWORK_PUBLIC] =
            "203.0.113.7 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 "
            "172.32.0.0 192.169.0.0 223.255.255.255 [2001:db8::1] [::ffff:203.0.113.7] "
            "[64:ff9b::cb00:7107]",
        [NETWORK_PRIVATE] =
            "10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 172.16.0.0 172.31.255.255 "
            "192.168.0.1 0xa000001 012.1 [fc00::] [fdff::1] [::ffff:10.0.0.1] "
            "[64:ff9b::a00:1] [2002:c0a8:1::]",
        [NETWORK_LOOPBACK] = "127.0.0.1 127.255.255.254 2130706433 127.1 [::1] [::ffff:7f00:1]",
        [NETWORK_FORBIDDEN] = ("0.0.0.0 169.254.0.0 169.254.255.255 224.0.0.1 255.255.255.255 [::] "
                               "[fe80::1] [febf::1] [ff02::1] [::ffff:169.254.0.1] [::a00:1]"),
    };
    for (Network named = NETWORK_PUBLIC; named <= NETWORK_FORBIDDEN; named++) {
        FOR_EACH_FIELD (host, str(hosts[named]), ' ') {
            IpAddresses addresses = numbers(*state, host);
            if (network_of(addresses.at[0]) != named)
                fail_msg("%s is in the wrong network", str_c(*state, host));
            for (Network server = NETWORK_PUBLIC; server <= NETWORK_LOOPBACK; server++)
                assert_int_equal(
                    failed(guard_addresses(*state, server, S("https://a.test"), addresses)),
                    named > server);
        }
    }
}

static void takes_the_stricter_view_of_a_name_with_several_addresses(void **state)
{
    IpAddresses mixed = numbers(*state, S("203.0.113.7 10.0.0.1"));
    assert_int_equal(server_network(mixed), NETWORK_PUBLIC);
    assert_str(*state, guard_addresses(*state, NETWORK_PUBLIC, S("https://a.test/x"), mixed).cause,
               "it names a.test, which is on a private network, while the server is not");
    assert_int_equal(server_network((IpAddresses){0}), NETWORK_PUBLIC);
    assert_int_equal(server_network(numbers(*state, S("127.0.0.1 [::1]"))), NETWORK_LOOPBACK);
    assert_int_equal(server_network(numbers(*state, S("169.254.0.1"))), NETWORK_PRIVATE);
}

static void allows_only_plain_https_addresses(void **state)
{
    const char *for_any = "https://a.test/x?y=1 https://[2001:db8::1]:8443/";
    const char *for_loopback = "http://localhost:1/ http://127.0.0.1/ http://[::1]:1/";
    const char *for_none =
        "http://a.test/ http://localhost.a.test/ http://127.0.0.1.a.test/ ftp://a.test/ "
        "file:///x javascript:x://a.test https://b.test@a.test/ https://a.test\\.b.test/ "
        "https://a%2etest/ https://127.0.0.1./ https://[fe80::1%25a]/ https:/// -x";
    for (Network server = NETWORK_PUBLIC; server <= NETWORK_LOOPBACK; server++) {
        FOR_EACH_FIELD (url, str(for_any), ' ')
            assert_false(failed(guard_url(*state, server, url)));
        FOR_EACH_FIELD (url, str(for_loopback), ' ')
            assert_int_equal(failed(guard_url(*state, server, url)), server != NETWORK_LOOPBACK);
        FOR_EACH_FIELD (url, str(for_none), ' ')
            assert_true(failed(guard_url(*state, server, url)));
    }
}

static void sends_no_token_in_the_clear(void **state)
{
    (void)state;
    assert_true(url_is_confidential(S("HTTPS://a.test/mcp")));
    assert_true(url_is_confidential(S("http://localhost:1/mcp")));
    assert_false(url_is_confidential(S("http://a.test/mcp")));
    assert_false(url_is_confidential(S("http://localhost@a.test/mcp")));
    assert_false(url_is_confidential(S("http://localhost\\@a.test/mcp")));
}

// Requests go through the guard. The one address here is a listener of the test's own.
static void refuses_before_it_connects(void **state)
{
    Arena *arena = *state;
    Context context = {.arena = arena, .variables = (char *[]){NULL}};
    Error error = {0};
    uint16_t port = 0;
    Loopback *listener = loopback_open(arena, &port, &error);
    const Curl *curl = curl_load(&context, &error);
    assert_false(failed(error));
    FOR_EACH_FIELD (host, S("127.0.0.1 localhost 2130706433"), ' ') {
        Str url = fmt(arena, "https://{}:{}/", host, port);
        // Its name says loopback, but it answered from a public address.
        OAuth o = oauth_new(arena, &context, curl, url, S("203.0.113.7"));
        assert_int_equal(oauth_request(&o, (HttpRequest){.method = "GET", .url = url}).status, 0);
        assert_true(str_ends(o.error.cause, "which is on this machine, while the server is not"));
    }
    loopback_close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(reads_bearer_challenges),
        TEST(reads_the_browsers_request),
        TEST(reads_back_any_form),
        TEST(allows_only_networks_as_open_as_the_servers),
        TEST(takes_the_stricter_view_of_a_name_with_several_addresses),
        TEST(allows_only_plain_https_addresses),
        TEST(sends_no_token_in_the_clear),
        TEST(refuses_before_it_connects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
