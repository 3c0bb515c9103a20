/* From the world to the screen, in binary64. */
#ifndef SCONCE_CORE_GEOMETRY_H
#define SCONCE_CORE_GEOMETRY_H

#include <sconce/frame.h>

#include <math.h>

/* Samples are taken this far from a pixel's centre, in pixels. An edge of a texel or a shadow often
 * runs exactly through the centre, and the nudge settles which side the pixel is on. */
#define NUDGE_X 1e-5
#define NUDGE_Y 1e-7

typedef struct point {
    double x, y;
} point;

/* A rotation. */
typedef struct turn {
    double cosine, sine;
} turn;

/* A camera, ready to apply. */
typedef struct view {
    point position, offset;
    double zoom;
    turn to_screen;
} view;

/* The pixels with left <= x < right and top <= y < bottom. */
typedef struct pixel_box {
    int32_t left, top, right, bottom;
} pixel_box;

/* Buffers are drawn in strips of so many whole rows. */
enum { STRIP_ROWS = 32 };

/* Unlike fmin and fmax, these compile to one instruction. They are not for NaNs. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline int32_t lesser_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t greater_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline double dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

/* Above 0 if b is clockwise of a, with y down. */
static inline double cross_product(point a, point b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn clockwise. */
static inline point square_to(point p) {
    return (point){-p.y, p.x};
}

static inline point moved_along(point from, point way, double times) {
    return (point){from.x + times * way.x, from.y + times * way.y};
}

static inline point difference(point to, point from) {
    return (point){to.x - from.x, to.y - from.y};
}

/* No less than its length. */
static inline double size_of(point p) {
    return fabs(p.x) + fabs(p.y);
}

/* Exact at multiples of 90. */
turn sconce_turn(double degrees);

static inline point turned(turn by, point p) {
    return (point){p.x * by.cosine - p.y * by.sine, p.x * by.sine + p.y * by.cosine};
}

static inline turn reversed(turn by) {
    return (turn){by.cosine, -by.sine};
}

static inline point widened(sconce_vec2 v) {
    return (point){v.x, v.y};
}

static inline view view_of(const sconce_camera *camera) {
    return (view){widened(camera->position), widened(camera->offset), camera->zoom,
                  reversed(sconce_turn(camera->rotation))};
}

static inline point to_screen(const view *eye, point world) {
    const point p = turned(eye->to_screen, (point){(world.x - eye->position.x) * eye->zoom,
                                                   (world.y - eye->position.y) * eye->zoom});
    return (point){eye->offset.x + p.x, eye->offset.y + p.y};
}

static inline point to_world(const view *eye, point screen) {
    const point p = turned(reversed(eye->to_screen),
                           (point){screen.x - eye->offset.x, screen.y - eye->offset.y});
    return (point){eye->position.x + p.x / eye->zoom, eye->position.y + p.y / eye->zoom};
}

/* A quad's width and height in texels, once flipped. */
static inline point quad_extent(const sconce_quad *quad) {
    const sconce_rect source = quad->source;
    return quad->flips & SCONCE_FLIP_DIAGONAL ? (point){source.height, source.width}
                                              : (point){source.width, source.height};
}

/* Such a quad draws nothing. */
static inline bool is_flat(const sconce_quad *quad) {
    return quad->scale.x == 0 || quad->scale.y == 0 || !quad->source.width || !quad->source.height;
}

/* Where a quad's (0, 0), (w, 0), (0, h) and (w, h) lie in the world. */
void sconce_quad_corners(const sconce_quad *quad, point corners[4]);

static inline bool box_is_empty(pixel_box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

static inline bool box_holds_pixel(pixel_box box, int32_t x, int32_t y) {
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

static inline int64_t box_area(pixel_box box) {
    return box_is_empty(box) ? 0 : (int64_t)(box.right - box.left) * (box.bottom - box.top);
}

static inline pixel_box box_overlap(pixel_box a, pixel_box b) {
    return (pixel_box){greater_int(a.left, b.left), greater_int(a.top, b.top),
                       lesser_int(a.right, b.right), lesser_int(a.bottom, b.bottom)};
}

/* The point of the screen at the centre of pixel (x, y), in a buffer whose pixels have this size.
 */
static inline point centre_of_pixel(point size, int32_t x, int32_t y) {
    return (point){(x + 0.5) * size.x, (y + 0.5) * size.y};
}

static inline pixel_box frame_box(const sconce_frame *frame) {
    return (pixel_box){0, 0, frame->width, frame->height};
}

/* The first pixel from `first` to `last` whose centre is at or past `edge`. */
static inline int32_t first_centre_from(double edge, int32_t first, int32_t last) {
    const double at = clamp(edge - 0.5, first, last);
    const int32_t whole = (int32_t)at;
    return whole + (whole < at);
}

/* The pixels of `within` that have their centres in the rectangle from `low` up to `high`. */
static inline pixel_box box_between(point low, point high, pixel_box within) {
    return (pixel_box){first_centre_from(low.x, within.left, within.right),
                       first_centre_from(low.y, within.top, within.bottom),
                       first_centre_from(high.x, within.left, within.right),
                       first_centre_from(high.y, within.top, within.bottom)};
}

static inline pixel_box box_around(point centre, double reach, pixel_box within) {
    return box_between((point){centre.x - reach, centre.y - reach},
                       (point){centre.x + reach, centre.y + reach}, within);
}

/* Holds every pixel centre that is nearer than `reach`, even if `reach` is so small that adding it
 * to the centre changes nothing. */
static inline pixel_box box_within_reach(point centre, double reach, pixel_box within) {
    return box_around(centre, reach > 0 ? reach + 0x1p-20 : 0, within);
}

/* The pixels of `within` that have their centres within `margin` of the corners' bounds. */
pixel_box sconce_box_of_corners(const point corners[4], double margin, pixel_box within);

#endif
