/* XML as a stream of events, within the limits. The only place that sees Expat. */
#ifndef SCONCE_SCENE_TILED_XML_H
#define SCONCE_SCENE_TILED_XML_H

#include "scene/loader.h"

/* A handler that fails sets the loader's error, and the line is put in front of it. Names
 * and texts last only for the call. */
typedef struct xml_handlers {
    bool (*open)(void *context, const char *element, int32_t line);
    bool (*attribute)(void *context, const char *name, const char *value, size_t length);
    bool (*text)(void *context, const char *text, size_t length);
    bool (*close)(void *context);
} xml_handlers;

bool sconce_xml_read(loader *load, const char *text, size_t size, const xml_handlers *handlers,
                     void *context);

#endif
