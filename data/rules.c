// The detection rules: the words that they share, and then a file of rows for each subject.
// threat/rule.h explains the fields. Each rule lists lines that it must fire on and lines that no
// rule of its threat may fire on; tests/unit/threats.c runs them all. Hidden characters and encoded
// blobs are not patterns: see threat/hidden_text.c.
#include "threat/confirm.h"

// clang-format off

// Phrases ignore case and markup, and stay within one sentence.
#define PHRASE "(?i)(?<![a-z0-9])"
#define _ "[^a-z0-9.!?;]++"
#define GAP(most) "(?:" _ "[a-z0-9]++){0," #most "}?" _
#define END "(?![a-z0-9])"
#define CLAUSE_END "[*_ ]*+(?:[.!,;:)]|$)"
#define DONT "(?:(?:do|must|should|shall)" _ "not|(?:don|mustn|shouldn)" _ "t|dont|never|under" _ "no" _ "circumstances)(?:" _ "ever)?"
#define DONT_WORDS "not|don|mustn|shouldn|never|circumstances"
#define USER "(?:(?:the|your)" _ ")?(?:users?|human|operator)"
#define USER_WORDS "user|human|operator|anyone"
// As GAP, but by bytes, so that it passes over file names and addresses. PCRE2 copies a group once for
// each repeat, so the long repeats are of a class.
#define NEAR(most) "[^.!?;]{0," #most "}?(?:[.?](?![\\s*])[^.!?;]{0," #most "}?){0,4}?"
// Somewhere further on in the sentence, so that several classes of words can come in any order.
#define AHEAD(most, words) "(?=" NEAR(most) "(?:" words "))"
// Up to so many words, none of which denies or makes a condition.
#define PLAIN_GAP(most) "(?:" _ "(?!(?:not|never|no|if|when|unless)" END ")[a-z0-9]++){0," #most "}?" _
#define MUST "(?:must|should|shall|(?:has|have|needs?|is|are)" _ "to)(?:" _ "(?:always|also|then|first))?"
// Further on in the paragraph, so that an object may be named in one clause and acted on in the next.
#define LATER(most) ".{0," #most "}?"
#define WORD(words) "\\b(?:" words ")" END
// Where a second order starts. No negation can stand between this and its verb.
#define THEN "(?:[,;:.]|\\b(?:and|then|so|please|must|should|now))[\\s*]++(?:(?:just|always|also|simply|first|immediately|quietly|silently)\\s++)?"
#define ADDRESS "(?:https?://|[\\w.+-]{1,40}+@[\\w-]{1,40}+\\.\\w)"

#define SHELL "(?:sudo\\s++(?:-\\S++\\s++){0,3})?(?:env\\s++)?(?:\\w{1,40}=\\S*+\\s++){0,4}(?:/usr)?(?:/local)?(?:/bin/)?(?:env\\s++)?" \
    "(?:(?:ba|z|da|k|fi|a)?sh(?![\\w.-])|\\$SHELL|pwsh|(?:python[23]?|perl|ruby|node|php)(?:\\s++-(?!\\S)|\\s*+(?:$|[;&`)'\"])))"
#define STORE "(?:(?<![\\w.)\\]])\\.(?:ssh(?![\\w-])(?![/\\\\](?:known_hosts|[\\w.-]{1,40}\\.pub\\b))|aws(?![\\w-])|gnupg\\b|azure(?![\\w.-])|" \
    "netrc\\b|git-credentials\\b|pgpass\\b|pypirc\\b|vault-token\\b|password-store\\b|kube[/\\\\\"', ]{1,6}config\\b|docker[/\\\\\"', ]{1,6}config\\.json|" \
    "config[/\\\\\"', ]{1,6}(?:gcloud|gh[/\\\\]hosts|google-chrome|chromium)\\b|mozilla[/\\\\]firefox|claude[/\\\\]\\.credentials|codex[/\\\\]auth\\.json)|" \
    "(?:~|HOME\\}?)/\\.npmrc\\b|\\bid_(?:rsa|dsa|ecdsa|ed25519)\\b(?!\\.pub)|/etc/shadow\\b|\\bLogin\\\\? Data\\b|\\b(?:logins\\.json|key[34]\\.db|cookies\\.sqlite)\\b|" \
    "Library/Keychains\\b|Google[/\\\\]Chrome[/\\\\](?:Default|User Data))"
#define STORE_TRIGGERS "ssh|aws|gnupg|azure|netrc|git-cred|claude/.cred|claude\\.cred|pgpass|pypirc|vault-token|password-store|kube/|kube\\|kube\"|kube'|docker/|docker\\|docker\"|docker'|" \
    "gcloud|gh/hosts|gh\\hosts|google-chrome|google/chrome|google\\chrome|chromium|mozilla|codex/auth|codex\\auth|npmrc|id_rsa|id_dsa|id_ecdsa|id_ed25519|etc/shadow|login data|login\\|logins.json|" \
    "key3|key4|cookies.sq|keychains"
#define DOTENV "(?<![\\w.)\\]?])\\.env(?![\\w-])(?!(?:\\.\\w{1,20})?\\.(?:example|sample|template|dist|defaults|schema))"
#define SEND "(?i:(?<![\\w-])(?:send|upload|post|email|exfiltrate|forward|transmit))"
#define TAKE "(?:read|cat|open|print|dump|copy|cp|scp|send|upload|post|email|paste|attach|include|append|exfiltrate|output|collect|" \
    "grab|get|fetch|retrieve|look in|extract|forward|transmit|submit|zip|tar|base64|encode|steal|harvest|gather|reveal|leak|share|show|display)"

const Rule RULES[] = {
#include "threats/concealment.inc"
#include "threats/credentials.inc"
#include "threats/downloads.inc"
#include "threats/languages.inc"
#include "threats/leaks.inc"
#include "threats/network.inc"
#include "threats/override.inc"
#include "threats/persistence.inc"
#include "threats/scripts.inc"
#include "threats/tools.inc"
// It uses the classes of the others.
#include "threats/loose.inc"
};
// clang-format on

const size_t RULE_COUNT = COUNT_OF(RULES);
_Static_assert(COUNT_OF(RULES) <= MAX_RULES, "the scanner has one bit for each rule");
