#include "model/base/pattern.h"

#include "model/base/limits.h"
#include "model/base/memory.h"
#include "model/base/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct pattern {
    char *expression;
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    bool gave_up;
    struct pattern *alternative;
};

bool pattern_heeds_case(const char *expression)
{
    for (const char *c = expression; *c; c++) {
        if (*c == '\\' && c[1])
            c++;
        else if (is_upper(*c))
            return true;
    }
    return false;
}

static struct pattern *compile(const char *expression, uint32_t options, struct error *error)
{
    int problem = 0;
    PCRE2_SIZE offset = 0;
    options |=
        PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | (pattern_heeds_case(expression) ? 0 : PCRE2_CASELESS);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, options,
                                     &problem, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR reason[160];
        pcre2_get_error_message(problem, reason, sizeof reason);
        error_format(error, "'%s' is not a regular expression: %s", expression, (char *)reason);
        return NULL;
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    struct pattern *pattern = memory_zeroed(1, sizeof *pattern);
    pattern->expression = memory_copy(expression, strlen(expression) + 1, 1);
    pattern->code = code;
    pattern->match = pcre2_match_data_create(1, NULL);
    pattern->context = pcre2_match_context_create(NULL);
    pattern->stack = pcre2_jit_stack_create(1 << 15, 1 << 23, NULL);
    if (!pattern->match || !pattern->context)
        memory_exhausted();
    pcre2_set_match_limit(pattern->context, LIMIT_PATTERN_STEPS);
    pcre2_jit_stack_assign(pattern->context, NULL, pattern->stack);
    return pattern;
}

struct pattern *pattern_new(const char *expression, struct error *error)
{
    struct pattern *first = NULL;
    struct bytes rest = bytes_of(expression);
    struct text line = {0};
    do {
        line.size = 0;
        text_add(&line, bytes_split(&rest, '\n'));
        struct pattern *pattern = compile(text_string(&line), 0, error);
        if (pattern)
            pattern->alternative = first;
        else
            pattern_free(first);
        first = pattern;
    } while (first && rest.size);
    text_free(&line);
    return first;
}

struct pattern *pattern_new_literal(const char *text, struct error *error)
{
    return compile(text, PCRE2_LITERAL, error);
}

bool pattern_matches(struct pattern *pattern, struct bytes subject)
{
    if (pattern->gave_up)
        return false;
    int result = pcre2_match(pattern->code, (PCRE2_SPTR)(subject.size ? subject.at : ""),
                             subject.size, 0, 0, pattern->match, pattern->context);
    pattern->gave_up = result < 0 && result != PCRE2_ERROR_NOMATCH;
    return result >= 0 || (pattern->alternative && pattern_matches(pattern->alternative, subject));
}

bool pattern_check(const struct pattern *pattern, struct error *error)
{
    if (pattern && pattern->gave_up)
        return error_set(error, "'%s' takes too much effort to match; use a simpler expression",
                         pattern->expression);
    return !pattern || pattern_check(pattern->alternative, error);
}

void pattern_free(struct pattern *pattern)
{
    if (!pattern)
        return;
    pattern_free(pattern->alternative);
    pcre2_jit_stack_free(pattern->stack);
    pcre2_match_context_free(pattern->context);
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern->expression);
    free(pattern);
}
