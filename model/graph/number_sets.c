#include "model/graph/number_sets.h"

struct number_sets sets_new(void)
{
    struct number_sets sets = {0};
    VECTOR_PUSH(sets.cells, (struct set_cell){0});
    return sets;
}

void sets_free(struct number_sets *sets)
{
    free(sets->cells.at);
    free(sets->scratch.at);
}

/* Two jumps of one length are followed by one over both, as in a skew-binary list. */
set_id sets_push(struct number_sets *sets, uint32_t number, set_id tail)
{
    const struct set_cell *next = sets_cell(sets, tail);
    const struct set_cell *far = sets_cell(sets, next->jump);
    bool joins = next->size - far->size == far->size - sets_cell(sets, far->jump)->size;
    struct set_cell cell = {
        .highest = number, .size = next->size + 1, .tail = tail, .jump = joins ? far->jump : tail};
    VECTOR_PUSH(sets->cells, cell);
    return (set_id)(sets->cells.count - 1);
}

static set_id push_scratch(struct number_sets *sets, uint32_t count, set_id tail)
{
    while (count > 0)
        tail = sets_push(sets, sets->scratch.at[--count], tail);
    return tail;
}

set_id sets_intersection(struct number_sets *sets, set_id first, set_id second)
{
    uint32_t second_size = sets_cell(sets, second)->size;
    set_id whole_second = second;
    set_id tail = first; /* what follows the last number that `first` has lost */
    uint32_t before_tail = sets->scratch.count = 0;
    while (first != second && first != EMPTY_SET) {
        uint32_t number = sets_cell(sets, first)->highest;
        second = sets_up_to(sets, second, number);
        if (first == second)
            break;
        if (sets_cell(sets, second)->highest == number) {
            VECTOR_PUSH(sets->scratch, number);
            first = sets_cell(sets, first)->tail;
            second = sets_cell(sets, second)->tail;
        } else {
            tail = first = sets_up_to(sets, first, sets_cell(sets, second)->highest);
            before_tail = sets->scratch.count;
        }
    }
    if (before_tail && before_tail + sets_cell(sets, tail)->size == second_size)
        return whole_second;
    return push_scratch(sets, before_tail, tail);
}

/* The lowest of `added` that `set` lacks, or 0. */
static uint32_t lowest_missing(const struct number_sets *sets, set_id set, set_id added)
{
    uint32_t lowest = 0;
    for (; added != EMPTY_SET && added != set; added = sets_cell(sets, added)->tail) {
        uint32_t number = sets_cell(sets, added)->highest;
        set = sets_up_to(sets, set, number);
        if (set == added)
            break;
        lowest = sets_cell(sets, set)->highest == number ? lowest : number;
    }
    return lowest;
}

set_id sets_union(struct number_sets *sets, set_id first, set_id second)
{
    bool swaps = sets_cell(sets, second)->size > sets_cell(sets, first)->size;
    set_id larger = swaps ? second : first;
    set_id smaller = swaps ? first : second;
    uint32_t lowest = lowest_missing(sets, larger, smaller);
    sets->scratch.count = 0;
    for (uint32_t number = UINT32_MAX; lowest && number != lowest;) {
        const struct set_cell *a = sets_cell(sets, larger);
        const struct set_cell *b = sets_cell(sets, smaller);
        number = a->highest > b->highest ? a->highest : b->highest;
        larger = a->highest == number ? a->tail : larger;
        smaller = b->highest == number ? b->tail : smaller;
        VECTOR_PUSH(sets->scratch, number);
    }
    return push_scratch(sets, sets->scratch.count, larger);
}
