/* The compiler's arguments, by the properties that people write in a project file. */
#ifndef LOADERS_SETTINGS_SWITCHES_H
#define LOADERS_SETTINGS_SWITCHES_H

#include "model/build/inputs.h"

struct setting_switch {
    const char *name;  /* of a feature or knob, or of an option with its dashes */
    const char *value; /* that it gives the property, if not its own */
    struct known_setting setting;
};

/* NULL for one that whybig does not know. */
const struct setting_switch *switch_find(struct bytes name);

/* Whether an option only says where output goes, or what to warn of, or follows from a setting. */
bool switch_is_incidental(struct bytes name);

#endif
