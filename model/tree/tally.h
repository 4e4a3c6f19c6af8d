/* What one pair adds to a tree's rows. */
#ifndef MODEL_TREE_TALLY_H
#define MODEL_TREE_TALLY_H

#include "model/table/table.h"

struct tally_rules {
    const struct comparison *comparison;

    bool lists_all;      /* unchanged pairs too */
    bool counts_files;   /* a bundle's file is one item, whatever it has been split into */
    bool hides_contents; /* ... and has all its bytes, for its parts are left out */
};

/* Measures a pair, and says whether it gives reason to list a row. */
enum visibility tally_pair(const struct tally_rules *rules, struct pair pair, struct tally *tally);

#endif
