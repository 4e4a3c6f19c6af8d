/* Gives an async method's second body, and the stub that resumes it, to that method. */
#ifndef LOADERS_DOTNET_ASYNC_PARTS_H
#define LOADERS_DOTNET_ASYNC_PARTS_H

#include "model/build/build.h"

/* An mstat has them as methods of their own, and only their symbols say whose they are. */
void async_parts_join(struct build *build);

#endif
