#include "core/options.h"

#include "core/error.h"
#include "platform/parallel.h"
#include "simd/dispatch.h"

sconce_options sconce_options_resolve(const sconce_options *options) {
    sconce_options resolved = options ? *options : sconce_options_default();
    if (resolved.isa == SCONCE_ISA_AUTO)
        resolved.isa = sconce_widest_isa();
    resolved.threads = sconce_thread_count(resolved.threads, MAX_THREADS);
    return resolved;
}

bool sconce_check_isa(sconce_isa isa, sconce_error *error) {
    return sconce_isa_available(isa) ||
           FAIL(error, SCONCE_ERROR_UNSUPPORTED,
                "the %s kernel does not run on this CPU; its widest is %s", sconce_isa_name(isa),
                sconce_isa_name(sconce_widest_isa()));
}
