#include "model/compare/fit.h"

#include "model/build/name.h"

static char last(struct bytes text)
{
    return (char)(text.size ? text.at[text.size - 1] : 0);
}

static bool is_word(char c)
{
    return is_alphanumeric(c) || c == '_' || (unsigned char)c >= 0x80;
}

/* Whether the list that `text` ends with could be generic parameters, as in List<T>. */
static bool is_parameter_list(struct bytes text)
{
    struct bytes list = bytes_skip(text, name_without_arguments(text).size + 1);
    return bytes_peek(list, 0) == 'T' && !is_lower(bytes_peek(list, 1)) && !bytes_has(list, '.');
}

/* Lets `full` give up something that the user may leave out: an open argument list, or a
 * qualifier inside a list. */
static bool skip_optional(struct bytes *typed, struct bytes *full, bool *loose)
{
    if (last(*full) == '>' && name_open_list(*full).size &&
        (last(*typed) != '>' || is_parameter_list(*typed))) {
        *full = name_without_arguments(*full);
        *typed = name_without_arguments(*typed);
        *loose = true;
        return true;
    }
    char mark = last(*typed);
    struct bytes *longer = last(*full) == '.' ? full : typed;
    if (longer == typed)
        mark = last(*full);
    if (last(*longer) != '.' || !mark || !strchr("<(, ", mark))
        return false;
    while (last(*longer) == '.' || is_word(last(*longer)))
        longer->size--;
    return true;
}

enum fit fit_of(struct bytes typed, struct bytes full, bool mangled)
{
    if (mangled)
        typed = name_without_parameters(typed);
    if (name_without_parameters(typed).size == typed.size)
        full = name_without_parameters(full);
    bool loose = false;
    while (typed.size) {
        if (skip_optional(&typed, &full, &loose))
            continue;
        bool lost = mangled && full.size && !is_alphanumeric(last(typed)) &&
                    (last(full) == '_' || last(full) == '.');
        if ((full.size && last(typed) == last(full)) || lost) {
            while (lost && typed.size > 1 && ((unsigned char)last(typed) & 0xc0) == 0x80)
                typed.size--;
            typed.size--;
            full.size--;
        } else if (last(typed) == ' ' || last(full) == ' ') {
            (last(typed) == ' ' ? &typed : &full)->size--;
        } else {
            return FIT_NONE;
        }
    }
    if (full.size == 0)
        return loose ? FIT_LOOSE_WHOLE : FIT_WHOLE;
    if (last(full) == '.' || last(full) == '/' || last(full) == ':')
        return loose ? FIT_LOOSE_TAIL : FIT_TAIL;
    return FIT_NONE;
}
