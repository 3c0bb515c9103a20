/* A frame: all that one picture depends on, as plain data. It borrows every pointer in it.
 *
 * Start each struct from its _default function, so that fields added later get their defaults.
 * x runs right and y down; angles are degrees, clockwise on screen. */
#ifndef SCONCE_FRAME_H
#define SCONCE_FRAME_H

#include <sconce/image.h>

SCONCE_BEGIN_DECLS

typedef struct sconce_vec2 {
    float x, y;
} sconce_vec2;

/* 1 is full. Nothing is negative. */
typedef struct sconce_color {
    float r, g, b;
} sconce_color;

typedef enum sconce_filter { SCONCE_FILTER_LINEAR, SCONCE_FILTER_NEAREST } sconce_filter;

/* Full angles about a light's own +x, with 0 <= inner <= outer <= 360. */
typedef struct sconce_cone {
    float inner, outer;
} sconce_cone;

/* How a light enters the light buffer. */
typedef enum sconce_blend {
    SCONCE_BLEND_ADD,
    SCONCE_BLEND_MAX,
    SCONCE_BLEND_SCREEN,
    SCONCE_BLEND_SUBTRACT,
    SCONCE_BLEND_MIX
} sconce_blend;

/* What a filter finds past the edge of a light's picture. */
typedef enum sconce_edge {
    SCONCE_EDGE_CLAMP, /* the nearest texel inside */
    SCONCE_EDGE_CLEAR, /* (0, 0, 0, 0) */
    SCONCE_EDGE_ATLAS  /* the image's texels beside the source */
} sconce_edge;

/* Where a light's own x and y axes point. It may shear and mirror. */
typedef struct sconce_matrix {
    sconce_vec2 x_axis, y_axis;
} sconce_matrix;

/* docs/reference/lights.md defines the fields after `name`. With all of them zero, it is round. */
typedef struct sconce_light { /* NOLINT(*.Padding): new fields go at the end */
    sconce_vec2 position;     /* world units */
    float radius;             /* world units; 0, the default, is off */
    sconce_color color;       /* may exceed 1; default white */
    float intensity;          /* multiplies the colour; default 1 */
    float attenuation;        /* p in (1 - d)^p, above 0; default 1 */
    const char *name;         /* for messages; may be NULL */

    const char *falloff;       /* a formula in place of (1 - d)^p; may be NULL */
    const sconce_image *image; /* stretched over the light's square; may be NULL */
    sconce_rect source;        /* inside the image; all zero for the whole of it */
    sconce_filter filter;      /* for the image */
    float rotation;            /* of the image, the cone and the stretch */
    sconce_vec2 stretch;       /* multiplies the radius along its own axes; (0, 0) is (1, 1) */
    bool has_cone;
    sconce_cone cone;
    float height;        /* world units; above 0 turns on N.L */
    float shadow;        /* 0 to 1: how much of it an occluder takes away */
    float source_radius; /* world units; above 0 softens its shadows */

    /* A `blend` of ADD and an `opacity` of 0 are zeros, so they count only with these flags. */
    bool has_blend, has_opacity; /* by default false and true */
    bool premultiplied;          /* the image's colours are already times its alpha */
    sconce_blend blend;          /* by default the light buffer's */
    float opacity;               /* 0 to 1; default 1 */
    uint32_t skipped_layers;     /* bit k is set if it misses layer k; main is layer 0 */
    float shadow_opacity;        /* 0 to 1: how much of its weight stays in its shadow */
    sconce_color shadow_color;   /* what it gives there, times shadow_opacity */
    float shadow_blur;           /* the angle about the light over which its shadows are averaged */
    sconce_vec2 direction;       /* unless (0, 0), it is a sun whose light travels this way */
    float shadow_length;         /* of a sun's shadows, in world units; 0 is without end */
    sconce_matrix matrix;        /* places its own space; all zero is the identity */
    sconce_vec2 offset;          /* of its own space from its position, in world units */
    sconce_edge edge;            /* for the image */
} sconce_light;

/* Texel moves within a quad: the transpose first, then the mirrors. */
enum { SCONCE_FLIP_X = 1, SCONCE_FLIP_Y = 2, SCONCE_FLIP_DIAGONAL = 4 };

/* A sprite or a tile. Its point (u, v) lies at position + rotate(((u, v) - origin) * scale). */
typedef struct sconce_quad {
    const sconce_image *image;
    sconce_rect source;   /* inside the image; default all of it */
    sconce_vec2 position; /* world units */
    sconce_vec2 origin;   /* texels */
    sconce_vec2 scale;    /* negative mirrors, 0 draws nothing; default 1 */
    float rotation;
    sconce_color tint; /* 0 to 1; default white */
    float opacity;     /* the tint's alpha, 0 to 1; default 1 */
    uint32_t flips;    /* SCONCE_FLIP_ flags; the diagonal swaps the quad's width and height */
    const sconce_image *normals; /* a normal map of the image's size, green up; may be NULL */
} sconce_quad;

typedef enum sconce_shape {
    SCONCE_SHAPE_RECT,
    SCONCE_SHAPE_POLYGON, /* closed; three points or more, in either winding */
    SCONCE_SHAPE_LINE     /* open; two points or more */
} sconce_shape;

/* Which edges of a closed shape block light. */
typedef enum sconce_faces {
    SCONCE_FACES_BOTH,
    SCONCE_FACES_FRONT, /* those whose outer side faces the light, so the shape is dark */
    SCONCE_FACES_BACK   /* the others, so the shape is lit */
} sconce_faces;

/* In world units. A negative side runs the other way. */
typedef struct sconce_area {
    float x, y, width, height;
} sconce_area;

/* What casts shadows. Each of its points lies at position + rotate(point). Zero is its default. */
typedef struct sconce_occluder {
    sconce_shape shape;
    sconce_area rect;          /* for SCONCE_SHAPE_RECT */
    const sconce_vec2 *points; /* for the others */
    size_t point_count;
    sconce_vec2 position;
    float rotation;
    sconce_faces faces;
    const char *name; /* for messages; may be NULL */
} sconce_occluder;

/* screen = offset + rotate(-rotation, (world - position) * zoom) */
typedef struct sconce_camera {
    sconce_vec2 position; /* world units */
    sconce_vec2 offset;   /* pixels */
    float zoom;           /* above 0; default 1 */
    float rotation;
} sconce_camera;

typedef enum sconce_format {
    SCONCE_FORMAT_RGB8,
    SCONCE_FORMAT_RGB4,
    SCONCE_FORMAT_RGB565,
    SCONCE_FORMAT_RGB10,
    SCONCE_FORMAT_RGB16F,
    SCONCE_FORMAT_IDEAL /* neither rounded nor limited */
} sconce_format;

typedef struct sconce_light_buffer {
    sconce_format format;
    float scale;          /* light is stored divided by this; default 4 */
    bool dither;          /* ordered dithering; no effect on rgb16f and ideal */
    sconce_size size;     /* up to the frame's; all zero, the default, follows the frame */
    sconce_filter filter; /* how the composite reads a smaller buffer */
    sconce_blend blend;   /* only ADD can be dithered */
} sconce_light_buffer;

/* The part of the picture that one set of lights reaches, under one ambient. The frame's own
 * diffuse buffer and ambient are layer 0, "main". docs/reference/layers.md defines how they
 * combine. */
typedef struct sconce_layer {
    const char *name;            /* differs from the others', and from "main" */
    const sconce_image *diffuse; /* of the frame's size; its alpha counts only with light_only */
    sconce_color ambient;
    bool light_only; /* it shows over the other layers, and only as far as it is lit */
    bool specular;   /* it shows its lights' highlights, and `diffuse` is their colour */
    float shininess; /* of a specular layer, from 0 to 1 */
    const sconce_image *shininess_map; /* if not NULL, its red gives that for each pixel */
} sconce_layer;

#define SCONCE_MAIN_LAYER "main"

typedef struct sconce_frame {
    int32_t width, height;   /* pixels */
    sconce_color background; /* 0 to 1 */
    sconce_color ambient;    /* may exceed 1 */
    sconce_light_buffer light_buffer;
    sconce_camera camera;
    const sconce_quad *quads; /* drawn in order */
    size_t quad_count;
    /* If not NULL, a finished diffuse buffer of the frame's size. It replaces the background and
     * the quads; the camera does not move it and its alpha is ignored. */
    const sconce_image *diffuse;
    const sconce_light *lights;
    size_t light_count;

    const sconce_occluder *occluders;
    size_t occluder_count;
    /* If not NULL, a finished normal buffer of the frame's size, in place of the quads' maps. */
    const sconce_image *normals;
    bool draws_normals; /* asks for a normal buffer even if no quad has a map */
    bool linear_light;  /* the composite decodes from sRGB, and encodes its result */

    float gamma; /* with linear_light, a plain power in place of sRGB; 0, the default, is sRGB */
    const sconce_layer *layers; /* those after main, so layer k is layers[k - 1] */
    size_t layer_count;
    const sconce_image *emissive; /* if not NULL, what shows with no light; of the frame's size */
} sconce_frame;

/* An empty black frame with an rgb8 light buffer at scale 4. */
SCONCE_API sconce_frame sconce_frame_default(int32_t width, int32_t height);
SCONCE_API sconce_light sconce_light_default(void);
SCONCE_API sconce_quad sconce_quad_default(const sconce_image *image);
SCONCE_API sconce_occluder sconce_occluder_default(void);

/* Whether it has a normal buffer: given, asked for, or because a quad has a map. */
SCONCE_API bool sconce_frame_has_normals(const sconce_frame *frame);

/* The name of layer number `layer`, which is "main" for 0, or NULL past the last one. */
SCONCE_API const char *sconce_layer_name(const sconce_frame *frame, size_t layer);

/* Finds the number of the layer with this name. If there is none, the message lists the names. */
SCONCE_API bool sconce_find_layer(const sconce_frame *frame, const char *name, size_t *layer,
                                  sconce_error *error);

/* "rgb8", "linear", "add", "both" and so on, or NULL past the last one. */
SCONCE_API const char *sconce_format_name(sconce_format format);
SCONCE_API const char *sconce_filter_name(sconce_filter filter);
SCONCE_API const char *sconce_blend_name(sconce_blend blend);
SCONCE_API const char *sconce_edge_name(sconce_edge edge);
SCONCE_API const char *sconce_faces_name(sconce_faces faces);

SCONCE_END_DECLS

#endif
