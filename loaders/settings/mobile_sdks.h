/* What the Apple and Android SDKs add to a build's inputs, which the project did not choose. */
#ifndef LOADERS_SETTINGS_MOBILE_SDKS_H
#define LOADERS_SETTINGS_MOBILE_SDKS_H

#include "loaders/settings/input_list.h"

/* Marks those SDKs' assemblies and roots. The arguments and the assets must have been read. */
void mobile_sdks_mark(struct input_list list);

#endif
