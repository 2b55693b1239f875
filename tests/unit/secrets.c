// What the masker replaces, and what it leaves.
#include "support.h"

#include "secret/secret.h"

static void masks_values_under_secret_names(void **state)
{
    const char *cases[][2] = {
        {"DB_PASSWORD=correcthorse make", "DB_PASSWORD=[redacted] make"},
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
        "loadout ack mcp-secret-in-config api-key; skills/token:12",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_str(*state, mask_secrets(*state, str(cases[i])), cases[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(masks_values_under_secret_names),
        TEST(leaves_ordinary_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
