/* The arm64 instructions that .NET uses and Capstone 4 lacks, or spells as no assembler does now.
 */
#ifndef LOADERS_CODE_NEWER_ARM64_H
#define LOADERS_CODE_NEWER_ARM64_H

#include "model/base/text.h"

/* False, with nothing written, for any other. */
bool newer_arm64_write(uint32_t word, struct text *text);

#endif
