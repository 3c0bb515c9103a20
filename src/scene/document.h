/* A scene, map, tileset or template file as a tree, whether it was JSON or XML. */
#ifndef SCONCE_SCENE_DOCUMENT_H
#define SCONCE_SCENE_DOCUMENT_H

#include "scene/field.h"

typedef enum document_kind {
    DOCUMENT_MAP,
    DOCUMENT_TILESET,
    DOCUMENT_TEMPLATE,
    DOCUMENT_SCENE
} document_kind;

/* The tree lives until the load ends, and so must `path`. */
bool sconce_read_document(loader *load, const char *path, field *top);

/* The kind is told from the contents and not from the name, since Tiled's JSON files are often
 * named .json. */
document_kind sconce_document_kind(field top);

/* Each kind names only files of later kinds, so this check also rules out files that include
 * themselves. */
bool sconce_expect_document(field top, document_kind expected);

#endif
