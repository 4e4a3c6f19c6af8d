/* The names of C and C++ symbols. */
#ifndef LOADERS_SYMBOLS_NATIVE_SYMBOL_H
#define LOADERS_SYMBOLS_NATIVE_SYMBOL_H

#include "model/build/build.h"

/* A C++ name as it was written, in `arena`; any other as it is. */
struct bytes native_symbol_demangle(struct bytes symbol, bool underscored, struct arena *arena);

/* Places a demangled symbol below `parent`, nested by its `::` scopes or its Objective-C class. */
entity_id native_symbol_define(struct build *build, entity_id parent, struct bytes symbol);

#endif
