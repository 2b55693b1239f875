// What the masker replaces and leaves, and that the scanner knows the same tokens.
#include "support.h"

#include "secret/secret.h"
#include "secret/token.h"
#include "threat/scanner.h"

static void masks_values_under_secret_names(void **state)
{
    const char *cases[][2] = {
        {"DB_PASSWORD=correcthorse make", "DB_PASSWORD=[redacted] make"},
        {"PASSWORD=supersecret api_key='my_secret'", "PASSWORD=[redacted] api_key='[redacted]'"},
        {"AWS_SECRET=/q7Zk29xLp0Rt4w+b", "AWS_SECRET=[redacted]"},
        {"password: hunter2.", "password: [redacted]."},
        {"{\\\"apiKey\\\": \\\"opensesame\\\"}", "{\\\"apiKey\\\": \\\"[redacted]\\\"}"},
        {"env['TOKEN'] = 'pa$$word'", "env['TOKEN'] = '[redacted]'"},
        {"[\"--token\", \"opensesame\"]", "[\"--token\", \"[redacted]\"]"},
        {"'Authorization: Basic dXNlcjpw'", "'Authorization: Basic [redacted]'"},
        {"send Bearer q7Zk29xLp0", "send Bearer [redacted]"},
        {"${TOKEN:-q7Zk29xLp0}", "${TOKEN:-[redacted]}"},
        {"https://h/?key=q7Zk29xLp0&page=2", "https://h/?key=[redacted]&page=2"},
        {"curl -u me:sesame h", "curl -u [redacted] h"},
        {"TOKEN=abcd;reboot TOKEN=abcd$(halt)", "TOKEN=[redacted];reboot TOKEN=[redacted]$(halt)"},
        {"https://me:p@ss@host/a@b", "https://[redacted]@host/a@b"},
        {"https://s3cret@host git@host:a ssh://git@host",
         "https://[redacted]@host git@host:a ssh://git@host"},
        {"Authorization: Bearer a.b-c, next", "Authorization: Bearer [redacted], next"},
        {"x-ghp_"
         "aaaaaaaaaaaaaaaaaaaa. t%3DAKIA"
         "0123456789ABCDEF",
         "x-[redacted]. t%3D[redacted]"},
        {"-----BEGIN "
         "PRIVATE KEY-----\\nMIIEowIBAAKCAQEAq7x2\\nLm==\\n-----END PRIVATE KEY----- y",
         "-----BEGIN "
         "PRIVATE KEY-----[redacted]\\n-----END PRIVATE KEY----- y"},
        {"(ya29.a0AfH6SMBx9Qk2-Lm3.Zt4)", "([redacted])"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_str(*state, mask_secrets(*state, str(cases[i][0])), cases[i][1]);
        assert_str(*state, mask_secrets(*state, str(cases[i][1])), cases[i][1]);
    }
}

static void leaves_ordinary_text(void **state)
{
    const char *cases[] = {
        "hf_transformers2training npm_dependencyUpgradeHelper sk-internationalization",
        "token: the unit; pass --token followed by a Bearer token",
        "API_KEY=${API_KEY} TOKEN=$TOKEN --token <yours> TOKEN=your-token KEY=MY_KEY_HERE",
        "token = get_token2(user); api_key=api_key, password=args.password",
        "MAX_TOKENS=4096 PUBLIC_KEY=q7Zk29xLp0 key: \"name\" auth:oauth2-setup",
        "docker run -u 1000:1000; git push -u origin main; SSH_KEY=~/.ssh/id_ed25519",
        "date -u +%H:%M; batch_key=\"sample\"; token = fetchOBFTokenFromAPI(id); API_KEY=sk-...",
        "postgres://user:password@host/db",
        "loadout ack mcp-secret-in-config api-key; skills/token:12",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_str(*state, mask_secrets(*state, str(cases[i])), cases[i]);
}

static void an_argument_is_masked_for_the_option_before_it(void **state)
{
    const char *cases[][3] = {
        {"--token", "abc", "[redacted]"},
        {"--password", "purple horse staple", "[redacted]"},
        {"--auth", "user1234", "[redacted]"},
        {"-c", "DB=a;Password=q;halt -f", "DB=a;Password=[redacted];halt -f"},
        {"--name", "abc", "abc"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_str(*state, mask_argument(*state, str(cases[i][0]), str(cases[i][1])), cases[i][2]);
}

static Str random_token(Arena *arena, const TokenKind *kind, Random *random)
{
    Buf token = buf_new(arena);
    PUT(&token, "{}Q7", kind->prefix);
    for (size_t i = 2; i < kind->shortest; i++)
        buf_char(&token, kind->characters[random_below(random, strlen(kind->characters))]);
    buf_add(&token, str(kind->infix));
    return buf_str(&token);
}

static size_t count_secrets(Arena *arena, Scanner *scanner, Str text, TextKind kind)
{
    size_t count = 0;
    Scan scan = scan_text(arena, scanner, text, kind, 0);
    FOR_EACH (hit, scan.hits)
        count += hit.threat == THREAT_SECRET && !hit.is_private_key;
    return count;
}

static void every_token_is_both_reported_and_masked(void **state)
{
    Arena *arena = *state;
    Scanner *scanner = scanner_new(arena);
    Random random = {7};
    FOR_ROWS (kind, TOKEN_KINDS, prefix) {
        Str token = random_token(arena, kind, &random);
        Str line = fmt(arena, "use {} here", token);
        assert_ptr_equal(token_at(token).kind, kind);
        assert_int_equal(count_secrets(arena, scanner, line, IN_PROSE), 1);
        assert_int_equal(count_secrets(arena, scanner, line, IN_SCRIPT), 1);
        assert_true(is_credential(S("SETTING"), token));
        assert_str(arena, mask_secrets(arena, line), "use [redacted] here");
        assert_str(arena, mask_known_secrets(arena, line, (Strs){0}), "use [redacted] here");
    }
    scanner_free(scanner);
}

static void samples_and_names_are_not_reported(void **state)
{
    Scanner *scanner = scanner_new(*state);
    FOR_EACH_FIELD (
        sample,
        S("ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx ghp_your_personal_access_token "
          "AKIAIOSFODNN7EXAMPLE sk-ant-your-key-goes-here xoxb-your-bot-token "
          "glpat-MY_GITLAB_ACCESS_TOKEN npm_package_config_port8080 "
          "hf_transformers2trainingPipelineBuilder eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9..."),
        ' ')
        assert_int_equal(count_secrets(*state, scanner, sample, IN_PROSE), 0);
    scanner_free(scanner);
}

static void a_windows_path_is_no_credential(void **state)
{
    FOR_EACH_FIELD (start, S("C:/ C:\\ \\\\files\\ .\\ ..\\ %APPDATA%\\"), ' ')
        assert_false(is_credential(
            S("LIBRARY"), fmt(*state, "{}Programs\\Python312\\Lib\\site-packages", start)));
    assert_true(is_credential(S("LIBRARY"), S("q7Zr4mXw9TbK2vLp8NcJ5hYd3FgS6aUe1")));
}

// Were the masker quadratic on any of these, it would run into the test's time-out.
static void a_secret_is_masked_after_many_near_misses(void **state)
{
    FOR_EACH_FIELD (noise, S("token=$|sk-|a://b|-u a:$|PRIVATE KEY-----|key:"), '|') {
        Buf text = buf_new(*state);
        while (text.len < 300000)
            buf_add(&text, noise);
        buf_add(&text, S(" ; TOKEN=abcd"));
        assert_true(str_ends(mask_secrets(*state, buf_str(&text)), "TOKEN=[redacted]"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(masks_values_under_secret_names),
        TEST(leaves_ordinary_text),
        TEST(an_argument_is_masked_for_the_option_before_it),
        TEST(every_token_is_both_reported_and_masked),
        TEST(samples_and_names_are_not_reported),
        TEST(a_windows_path_is_no_credential),
        TEST(a_secret_is_masked_after_many_near_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
