#ifndef SCONCE_VERIFY_FIXES_H
#define SCONCE_VERIFY_FIXES_H

#include <sconce/verify.h>

/* Gives each cause of a verdict its usual fix, unless it already has a more particular one. */
void sconce_add_fixes(sconce_verdict *verdict, sconce_engine engine);

#endif
