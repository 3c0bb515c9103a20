#ifndef SCONCE_CORE_OPTIONS_H
#define SCONCE_CORE_OPTIONS_H

#include <sconce/render.h>

/* Fails if this CPU cannot run that instruction set. */
bool sconce_check_isa(sconce_isa isa, sconce_error *error);

#endif
