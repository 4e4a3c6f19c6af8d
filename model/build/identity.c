#include "model/build/identity.h"

#include "model/base/block.h"
#include "model/base/text.h"

enum { HASH_DIGITS = 64 };

/* The number of bytes at `at` that a compiler made up, or 0. */
typedef size_t numbering_rule(struct bytes text, size_t at);

/* A number begins at a digit. So does a hash, or else at the capitals before one. */
static inline size_t next_candidate(struct bytes text, size_t start)
{
    size_t at = start;
    for (size_t skip = sizeof(block); skip == sizeof(block) && at + sizeof(block) <= text.size;
         at += skip)
        skip = block_first_true(block_at(text.at + at) - '0' < 10);
    while (at < text.size && !is_digit(text.at[at]))
        at++;
    size_t first = at;
    while (at < text.size && first > start && text.at[first - 1] >= 'A' &&
           text.at[first - 1] <= 'F')
        first--;
    return first == 0 || !is_alphanumeric(text.at[first - 1]) ? first : at;
}

__attribute__((always_inline)) static inline struct identity without(struct bytes text,
                                                                     numbering_rule *numbering)
{
    uint64_t key = 0;
    size_t kept = 0;
    for (size_t at = 0; (at = next_candidate(text, at)) < text.size; at++) {
        size_t size = numbering(text, at);
        if (size) {
            key = hash_join(key, hash_bytes(bytes_skip(bytes_take(text, at), kept)));
            kept = at + size;
            at = kept - 1;
        }
    }
    if (kept == 0)
        return identity_of_text(text);
    if (kept < text.size)
        key = hash_join(key, hash_bytes(bytes_skip(text, kept)));
    return (struct identity){key, (uint32_t)hash_bytes(text) | 1};
}

/* 12, 12_0 or 12-1 */
static size_t ordinal_size(struct bytes text)
{
    size_t size = bytes_digits(text);
    char next = bytes_peek(text, size);
    size_t second = next == '_' || next == '-' ? bytes_digits(bytes_skip(text, size + 1)) : 0;
    return size + (second ? second + 1 : 0);
}

/* A local function, `<Run>g__Name|12_0`, has lost its bar in a symbol. */
static bool follows_local_function(struct bytes before, struct bytes rest)
{
    return bytes_has_suffix(before, "_") && ordinal_size(rest) > bytes_digits(rest) &&
           bytes_contain(before, "g__");
}

static size_t numbering_at(struct bytes text, size_t at)
{
    static const char *const markers[] = {
        "*DisplayClass", "*b__", "*d__", "*9__", "*o__", "*|", "*@", "*AnonymousType", NULL};

    struct bytes rest = bytes_skip(text, at);
    struct bytes before = bytes_take(text, at);
    bool may_start_hash = at == 0 || !is_alphanumeric(text.at[at - 1]);
    if (may_start_hash && rest.size >= HASH_DIGITS && bytes_hex_digits(rest) >= HASH_DIGITS)
        return bytes_hex_digits(rest);
    bool is_arity = bytes_has_suffix(before, "_") && !bytes_has_suffix(before, "__") &&
                    ordinal_size(rest) == bytes_digits(rest);
    if (is_digit(rest.at[0]) && !is_arity &&
        (bytes_match_any(before, markers) || follows_local_function(before, rest)))
        return ordinal_size(rest);
    return 0;
}

static inline size_t generated_number(struct bytes text, size_t at)
{
    return at > 0 && is_digit(text.at[at - 1]) ? 0 : numbering_at(text, at);
}

struct identity identity_without_numbers(struct bytes text)
{
    return without(text, generated_number);
}

struct identity identity_of_name(struct bytes name)
{
    if (bytes_peek(name, 0) == '<' || name.size >= HASH_DIGITS || bytes_has(name, '@'))
        return identity_without_numbers(name);
    return identity_of_text(name);
}

/* Letters that can be spoken, perhaps with a number after them, as in "production" or "bootstrap5".
 */
static bool is_word(struct bytes text)
{
    enum { MOST_CONSONANTS = 4 };
    text = bytes_before_digits(text);
    size_t run = 0;
    for (size_t i = 0; i < text.size; i++) {
        run = bytes_has(BYTES("aeiouy"), text.at[i]) ? 0 : run + 1;
        if (!is_lower(text.at[i]) || run > MOST_CONSONANTS)
            return false;
    }
    return text.size > MOST_CONSONANTS;
}

/* Blazor's fingerprints are ten base-36 digits; other bundlers write eight or more in hex. A few of
 * the former look like words, but no assembly's name ends in a word in lower case. */
static size_t content_hash(struct bytes name, size_t at)
{
    static const char *const assemblies[] = {"*.wasm", "*.wasm.br", "*.wasm.gz", NULL};
    if (name.at[at] != '.' && name.at[at] != '-')
        return 0;
    struct bytes rest = bytes_skip(name, at + 1);
    struct bytes word = bytes_before(rest, '.');
    bool base36 = word.size == 10;
    for (size_t i = 0; base36 && i < word.size; i++)
        base36 = is_digit(word.at[i]) || is_lower(word.at[i]);
    base36 =
        base36 && (!is_word(word) || (is_upper(name.at[0]) && bytes_match_any(name, assemblies)));
    bool hex = word.size >= 8 && bytes_hex_digits(word) == word.size;
    return word.size < rest.size && (base36 || hex) ? word.size + 1 : 0;
}

static size_t version_number(struct bytes name, size_t at)
{
    size_t size = 0;
    while (is_digit(bytes_peek(name, at + size)) || (size && bytes_peek(name, at + size) == '.'))
        size++;
    return size;
}

/* An assembly's ending has changed from release to release of Blazor. */
static size_t assembly_ending(struct bytes rest)
{
    static const char *const endings[] = {".dll", ".wasm", ".webcil", NULL};
    if (!bytes_strip_suffix(&rest, ".br"))
        bytes_strip_suffix(&rest, ".gz");
    return bytes_match_any(rest, endings) ? rest.size : 0;
}

struct identity identity_of_file(struct bytes name)
{
    if (bytes_has_suffix(name, ".app"))
        return without(name, version_number);
    struct text kept = {0};
    /* Before .NET 8, the runtime was dotnet.wasm. */
    bool is_runtime = bytes_has_prefix(name, "dotnet.native.") && bytes_contain(name, ".wasm");
    text_add_string(&kept, is_runtime ? "dotnet" : "");
    for (size_t at = is_runtime ? strlen("dotnet.native") : 0; at < name.size;) {
        size_t ending = name.at[at] == '.' ? assembly_ending(bytes_skip(name, at)) : 0;
        size_t hash = ending ? 0 : content_hash(name, at);
        text_add(&kept, ending ? BYTES(".dll") : bytes_take(bytes_skip(name, at), !hash));
        at += ending + hash ? ending + hash : 1;
    }
    struct identity identity = identity_of_text(text_bytes(&kept));
    identity.serial = bytes_equal(text_bytes(&kept), name) ? 0 : (uint32_t)hash_bytes(name) | 1;
    text_free(&kept);
    return identity;
}
