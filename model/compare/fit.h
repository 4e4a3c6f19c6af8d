/* How well what a user typed fits a full name. */
#ifndef MODEL_COMPARE_FIT_H
#define MODEL_COMPARE_FIT_H

#include "model/base/bytes.h"

/* Worst first. A loose fit leaves out a list of generic parameters. */
enum fit { FIT_NONE, FIT_LOOSE_TAIL, FIT_TAIL, FIT_LOOSE_WHOLE, FIT_WHOLE, FIT_ASSEMBLY };

/* Compares from the end. In a `mangled` name, any punctuation may stand for any other. */
enum fit fit_of(struct bytes typed, struct bytes full, bool mangled);

#endif
