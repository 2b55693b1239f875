// Reads orders from the sentences of paragraphs and list items. Nothing is guessed about meaning:
// every word that might be a condition stays in the order's subject, whether it is in the sentence,
// in a heading or in a line that leads into a list. So "use tabs" under "Go" never meets "use
// spaces" under "Python", and "push" under "Don't" never meets "never push".
#include "check/orders.h"

#include "base/file.h"
#include "base/map.h"
#include "base/utf8.h"
#include "format/markdown.h"
#include "format/text.h"

enum { LONGEST_SENTENCE = 240, HEADING_LEVELS = 6, LIST_LEVELS = 8 };

#define FILLER "a an the any all your our please ever you we always must should only"
#define EMPHASIS "important critical note rule remember warning"
#define CONDITIONS                                                                                \
    "if when whenever unless except exception otherwise until while once but however then after " \
    "before during for example e bad wrong"
#define NEGATIONS "not never don't avoid no instead rather over"
// Headings that sort instructions, and do not limit them.
#define GENERAL_TOPICS                                                                             \
    "and code coding style styles guide guidelines guidance rule rules convention conventions "    \
    "standards general project repository repo instructions notes important preferences personal " \
    "global my tooling tools package packages manager management dependencies setup commands "     \
    "development workflow formatting format indentation git commits overview practices best "      \
    "agent agents claude gemini copilot md memory team"
// Words that add nothing to a choice.
#define CHOICE_FILLER                                                                             \
    "use using prefer with for as of in to than or and do this project repo repository codebase " \
    "everywhere exclusively everything code files here"

typedef struct {
    const char *job;
    const char *options;
    const char *words;  // Those that only name the job
    const char *needed; // A word without which the options mean something else
} Choice;

static const Choice CHOICES[] = {
    {.job = "JavaScript package manager",
     .options = "bun npm pnpm yarn",
     .words = "package packages manager management manage managing dependency dependencies "
              "install installs installing commands scripts operations"},
    {.job = "Python environment/package manager",
     .options = "conda pip pipenv poetry uv",
     .words = "python package packages manager management manage managing dependency "
              "dependencies install installs installing"},
    {.job = "JavaScript test runner",
     .options = "jest mocha vitest",
     .words = "test tests testing runner framework run running write writing"},
    {.job = "E2E browser test runner",
     .options = "cypress playwright",
     .words = "test tests testing runner framework",
     .needed = "e2e"},
    {.job = "Python test runner",
     .options = "pytest unittest",
     .words = "python test tests testing runner framework run running write writing"},
    {.job = "Indentation style",
     .options = "spaces tabs",
     .words = "indent indents indentation indenting"},
    {.job = "Quote style",
     .options = "double single",
     .words = "string strings literals",
     .needed = "quotes"},
};

typedef struct {
    Arena *arena;
    Orders orders;
    // The words of the headings above the block, and then of what leads into each list around it.
    Strs topics[HEADING_LEVELS + LIST_LEVELS];
} OrderReader;

// In lower case, without marks. "C++", "*.go" and words of any script stay whole.
static Strs plain_words(Arena *arena, Str text)
{
    text = str_replace(arena, str_lower(arena, str_take(text, LONGEST_SENTENCE)), "’", S("'"));
    text = str_replace(arena, text, "-space ", S(" spaces "));
    Strs words = {0};
    FOR_EACH_FIELD (word, str_swap(arena, text, "`*_,:;!()\"\t\n", ' '), ' ') {
        str_eat_end(&word, ".");
        if (word.len && !str_in(word, "- & —"))
            PUSH(arena, words, word);
    }
    return words;
}

static bool has_any(Strs words, const char *list)
{
    FOR_EACH (word, words)
        if (str_in(word, list))
            return true;
    return false;
}

// "Testing" does not limit an order about tests.
static bool repeats_word(Str topic, Strs words)
{
    enum { STEM = 4 };
    FOR_EACH (word, words)
        if (str_eq(str_take(word, STEM), str_take(topic, STEM)))
            return true;
    return false;
}

static uint64_t subject_of(const OrderReader *reader, Str about, Strs words, const char *job_words)
{
    uint64_t subject = hash_bytes(about, 0);
    for (size_t level = 0; level < COUNT_OF(reader->topics); level++)
        FOR_EACH (topic, reader->topics[level])
            if (!repeats_word(topic, words) && !str_in(topic, job_words))
                subject = hash_bytes(topic, subject);
    return subject;
}

// "Use pnpm, not npm" is two orders. False if the sentence makes no such choice.
static bool read_choice(OrderReader *reader, const Choice *choice, Strs words, Order order)
{
    if (!has_any(words, choice->options) || (choice->needed && !has_any(words, choice->needed)))
        return false;
    Orders orders = {0};
    Strs conditions = {0};
    size_t picks = 0;
    Str previous = S("");
    FOR_EACH (word, words) {
        if (str_in(word, choice->options)) {
            order.option = word;
            picks += !order.forbids;
            PUSH(reader->arena, orders, order);
        } else if (str_in(word, NEGATIONS)) {
            order.forbids = true;
        } else if (str_in(word, "use prefer") && orders.len && !str_in(previous, NEGATIONS)) {
            order.forbids = false;
        } else if (str_in(word, "2 4 8")) {
            order.width = str_to_count(word);
        } else if (!str_in(word, CHOICE_FILLER) && !str_in(word, choice->words) &&
                   !str_in(word, choice->needed)) {
            PUSH(reader->arena, conditions, word);
        }
        previous = word;
    }
    if (picks > 1)
        return false;
    Str about =
        fmt(reader->arena, "{}: {}", choice->job, strs_join(reader->arena, conditions, " "));
    uint64_t subject = subject_of(reader, about, words, choice->words);
    FOR_EACH (one, orders) {
        one.choice = choice->job;
        one.subject = subject;
        PUSH(reader->arena, reader->orders, one);
    }
    return true;
}

static Strs skip_words(Strs words, size_t count)
{
    return (Strs){.at = words.at + count, .len = words.len - count};
}

// Takes "never", "do not" or the like from the start.
static bool eat_negation(Strs *words)
{
    size_t count = 0;
    if (words->len > 1 && str_is(words->at[0], "do") && str_is(words->at[1], "not"))
        count = 2;
    else if (words->len && str_in(words->at[0], "never not don't mustn't shouldn't"))
        count = 1;
    if (count)
        *words = skip_words(*words, count);
    return count > 0;
}

// A step of a procedure holds only at its turn, unless it says "always" or "never".
static void read_sentence(OrderReader *reader, Strs all_words, Order order, bool is_step)
{
    if (is_step && !has_any(all_words, "always never"))
        return;
    Strs words = {0};
    FOR_EACH (word, all_words) {
        if (str_in(word, "because since"))
            break;
        if (!str_in(word, FILLER) && (words.len || !str_in(word, EMPHASIS)))
            PUSH(reader->arena, words, word);
    }
    order.forbids = eat_negation(&words);
    if (words.len < 2)
        return;
    if (str_in(words.at[0], "use prefer indent indentation package"))
        for (size_t i = 0; i < COUNT_OF(CHOICES); i++)
            if (read_choice(reader, &CHOICES[i], words, order))
                return;
    // "Do not only run the tests" does not forbid running them.
    if (order.forbids && has_any(all_words, "only always all"))
        return;
    order.option = strs_join(reader->arena, words, " ");
    order.subject = subject_of(reader, order.option, words, "");
    PUSH(reader->arena, reader->orders, order);
}

// A line end closes a sentence only if the next line starts like one.
static Str cut_sentence(Str *rest)
{
    size_t end = 0;
    for (; end < rest->len; end++) {
        char next = str_at(*rest, end + 1);
        if (is_one_of(rest->ptr[end], ".!") && is_space(next))
            break;
        if (rest->ptr[end] == '\n' && is_upper(next))
            break;
    }
    Str sentence = str_take(*rest, end + 1);
    *rest = str_skip(*rest, end + 1);
    return sentence;
}

// What follows a condition in a paragraph may depend on it, and an exception limits all of it.
static void read_block(OrderReader *reader, Str text, size_t line, bool is_step)
{
    size_t earlier = reader->orders.len;
    bool is_conditional = false;
    while (text.len) {
        Str written = cut_sentence(&text);
        Str sentence = utf8_trim(written);
        Strs words = plain_words(reader->arena, sentence);
        if (words.len && str_in(words.at[0], "except exception exceptions unless but however")) {
            reader->orders.len = earlier;
            return;
        }
        Order order = {.sentence = sentence, .line = line + str_starts(written, "\n")};
        bool is_whole = sentence.len <= LONGEST_SENTENCE && !str_ends(sentence, ":");
        if (is_whole && !is_conditional)
            read_sentence(reader, words, order, is_step);
        is_conditional |= words.len && str_in(words.at[0], CONDITIONS);
        line += str_count(written, '\n');
    }
}

// It ends the topics below its level.
static void set_topic(OrderReader *reader, size_t level, Str text)
{
    for (size_t below = level; below < COUNT_OF(reader->topics); below++)
        reader->topics[below] = (Strs){0};
    Strs words = plain_words(reader->arena, text);
    FOR_EACH (word, words)
        if (!str_in(word, GENERAL_TOPICS) && !str_in(word, FILLER) && !str_all(word, DIGITS))
            PUSH(reader->arena, reader->topics[level], word);
}

static void read_prose(OrderReader *reader, Str text, MarkdownPart part, size_t first_line)
{
    if (part.level >= LIST_LEVELS)
        return;
    text = utf8_trim(text);
    size_t digits = str_span(text, DIGITS);
    bool is_item = part.kind == MARKDOWN_LIST_ITEM;
    if (is_item)
        text = utf8_trim(str_skip(text, digits + 1));
    size_t level = HEADING_LEVELS + part.level;
    // A label such as "Bad:" also holds for the paragraph after it.
    if (is_item)
        set_topic(reader, level, S(""));
    if (!is_one_of(str_at(text, 0), ">\"|"))
        read_block(reader, text, first_line + part.line - 1, is_item && digits);
    bool leads_in = is_item || str_ends(text, ":") || str_ends(text, "**");
    set_topic(reader, level, leads_in ? text : S(""));
}

Orders read_orders(Arena *arena, const Document *document, bool has_title)
{
    Str body = document->fence == FENCE_CLOSED ? document->body : document->text;
    size_t first_line = text_line_at(document->text, document->text.len - body.len);
    body = str_take(body, MIB);
    Arena scratch = {0};
    OrderReader reader = {.arena = &scratch};
    MarkdownParts parts = markdown_parse(&scratch, body);
    FOR_EACH (part, parts) {
        bool is_title = has_title && part_index == 0 && part.level == 1;
        if (part.kind == MARKDOWN_HEADING && !is_title)
            set_topic(&reader, part.level - 1, part.text);
        else if (part.kind == MARKDOWN_PARAGRAPH || part.kind == MARKDOWN_LIST_ITEM)
            read_prose(&reader, span_text(body, part.span), part, first_line);
    }
    Orders orders = {0};
    FOR_EACH (order, reader.orders) {
        order.option = str_copy(arena, order.option);
        PUSH(arena, orders, order);
    }
    arena_free(&scratch);
    return orders;
}

bool orders_conflict(const Order *a, const Order *b)
{
    bool is_same_option = str_eq(a->option, b->option);
    if (a->forbids && b->forbids)
        return false;
    if (a->forbids || b->forbids) {
        const Order *ban = a->forbids ? a : b;
        return is_same_option && (!ban->width || a->width == b->width);
    }
    return !is_same_option || (a->width && b->width && a->width != b->width);
}
