/* The native symbols of an app that Apple's SDK for .NET built: Objective-C's, those of the
 * registrar, which joins managed classes to Objective-C, and those of the SDK's own library. */
#ifndef LOADERS_SYMBOLS_APPLE_SYMBOL_H
#define LOADERS_SYMBOLS_APPLE_SYMBOL_H

#include "model/build/identity.h"

/* Patterns, up to a NULL, for names as the source has them: demangled, and without the underscore
 * that Mach-O adds. Some of the registrar's fit the library's too. */
extern const char *const objc_symbols[], *const registrar_symbols[], *const apple_sdk_symbols[];

#define OBJC_HEADING "Objective-C"
#define REGISTRAR_HEADING "Objective-C registrar"
#define APPLE_SDK_HEADING "Apple SDK runtime"

/* The rest take a demangled symbol, with or without that underscore. */

/* Which of the three it belongs to; NULL if none. */
const char *apple_symbol_heading(struct bytes symbol);

/* The class or protocol that an Objective-C method or table is of. Empty for any other symbol. */
struct bytes apple_symbol_class(struct bytes symbol);

/* The registrar numbers its trampolines in the order that it meets their signatures, so a new one
 * renumbers the rest. Any other symbol is known by its text. */
struct identity apple_symbol_identity(struct bytes symbol);

#endif
