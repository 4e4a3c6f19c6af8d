/* The names that C# gives to lambdas, local functions and state machines, as a person would say
 * them. */
#ifndef MODEL_BUILD_GENERATED_NAME_H
#define MODEL_BUILD_GENERATED_NAME_H

#include "model/build/build.h"

/* Work.<>c.<Run>b__0_1(int) is "lambda in Work.Run", and Work.<Run>d__2.MoveNext() is "Work.Run"
 * with `machine_word` in brackets. Any other name is written as it is. */
void generated_name_write(struct bytes name, const char *machine_word, struct text *text);

/* The state machine's definition that an entity is or is in, or NO_ENTITY. */
entity_id generated_name_machine(const struct build *build, entity_id entity);

/* Their names do not tell iterators from async methods, but their members do. The keys are
 * hash_join(0, machine). It takes NULL. */
struct map generated_name_find_iterators(const struct build *build);

#endif
