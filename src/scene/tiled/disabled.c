/* Takes the place of this folder in a build without SCONCE_TILED. */
#include "scene/tiled/map.h"
#include "scene/tiled/tmx.h"

static const char REFUSAL[] = "Tiled maps are unsupported in this build; configure it with "
                              "-DSCONCE_TILED=ON";

json_t *sconce_tmx_parse(loader *load, const char *text, size_t size) {
    (void)text, (void)size;
    sconce_error_set(load->error, SCONCE_ERROR_UNSUPPORTED, "%s", REFUSAL);
    return NULL;
}

bool sconce_read_map_as_scene(field top) {
    return FAIL_AT(top, SCONCE_ERROR_UNSUPPORTED, "%s", REFUSAL);
}

bool sconce_place_map(field top, point position) {
    (void)position;
    return sconce_read_map_as_scene(top);
}
