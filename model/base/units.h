/* Numbers as people read them. */
#ifndef MODEL_BASE_UNITS_H
#define MODEL_BASE_UNITS_H

#include "model/base/text.h"

enum sign_style { SIGN_IF_NEGATIVE, SIGN_ALWAYS };

/* 551,570 */
void units_exact(struct text *text, int64_t number, enum sign_style sign);

/* 110 B, 538.6 KiB, 1.19 MiB */
void units_size(struct text *text, int64_t bytes, enum sign_style sign);

/* `part` as a share of `whole`; "new" where something comes from nothing. */
void units_percent(struct text *text, int64_t part, int64_t whole, enum sign_style sign);

/* "1 item", "1,204 items" */
void units_count(struct text *text, int64_t count, const char *noun);

static inline int64_t magnitude(int64_t number)
{
    return number < 0 ? -number : number;
}

#endif
