/* Splits the reflection metadata among the assemblies, types and members that it describes.
 *
 * A record belongs to the definition that holds it, or to the method whose stack trace entry needs
 * it. The compiler writes equal records once, so one that several need is apportioned to the first.
 */
#ifndef LOADERS_EXECUTABLE_METADATA_OWNERS_H
#define LOADERS_EXECUTABLE_METADATA_OWNERS_H

#include "loaders/executable/ledger.h"
#include "loaders/executable/metadata_records.h"
#include "loaders/executable/stack_trace.h"

/* Proposes each record's move. False if the records do not make up the blob. */
bool metadata_propose(struct ledger *ledger, struct record_format format, const frames *traced);

#endif
