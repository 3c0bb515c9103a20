#include "verify/diagnosis/causes/other_maps.h"

enum {
    MOST_MAPS = 32,    /* of the scene's pictures of normals */
    MOST_PARTS = 256,  /* of those, that its quads use */
    MOST_CELLS = 4096, /* of an atlas's grid */
    MOST_SPACING = 4,  /* between them, in texels */
    MOST_SHIFT = 2,    /* of a map against its art, in texels */
    MOST_REMEMBERED = 16
};

/* The maps that a quad may have been given. */
typedef struct map_stock {
    const search *state;
    const sconce_image *maps[MOST_MAPS];
    normal_fault parts[MOST_PARTS];
    size_t map_count, part_count;
    size_t latest[MOST_REMEMBERED], latest_count; /* the quads that needed a long search */
} map_stock;

static bool is_same_rect(sconce_rect a, sconce_rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static void stock_map_of(map_stock *stock, const sconce_quad *quad) {
    size_t map = 0, part = 0;
    while (map < stock->map_count && stock->maps[map] != quad->normals)
        map++;
    if (map == stock->map_count && map < MOST_MAPS)
        stock->maps[stock->map_count++] = quad->normals;
    while (part < stock->part_count && !(stock->parts[part].map == quad->normals &&
                                         is_same_rect(stock->parts[part].source, quad->source)))
        part++;
    if (part == stock->part_count && part < MOST_PARTS)
        stock->parts[stock->part_count++] = (normal_fault){0, quad->normals, quad->source};
}

/* These return as sconce_try_fault does. */

static bool try_part(quad_trial *trial, const sconce_image *map, sconce_rect source) {
    return map && source.x >= 0 && source.y >= 0 && source.width > 0 && source.height > 0 &&
           source.x + source.width <= map->width && source.y + source.height <= map->height &&
           sconce_try_fault(trial, (normal_fault){0, map, source});
}

static sconce_rect shifted(sconce_rect source, int32_t x, int32_t y) {
    return (sconce_rect){source.x + x, source.y + y, source.width, source.height};
}

/* One mistake has made them all, so a quad often has another's fault, or is off by as much. */
static bool try_as_before(const map_stock *stock, quad_trial *trial, const sconce_quad *quad,
                          const normal_fault *found) {
    for (size_t i = 0; i < stock->latest_count && i < MOST_REMEMBERED; i++) {
        const normal_fault *fault = &found[stock->latest[i]];
        const sconce_rect own = stock->state->frame->quads[stock->latest[i]].source;
        if (fault->map &&
            (sconce_try_fault(trial, *fault) ||
             try_part(trial, fault->map,
                      shifted(quad->source, fault->source.x - own.x, fault->source.y - own.y))))
            return true;
    }
    return false;
}

/* A texture that was left bound is read at the quad's own coordinates, which run from 0 to 1. And a
 * map that knows nothing of the quad's source is stretched over it whole. */
static bool try_other_pictures(const map_stock *stock, quad_trial *trial, const sconce_quad *quad) {
    const sconce_rect own = quad->source;
    for (size_t i = 0; i < stock->map_count; i++) {
        const sconce_image *map = stock->maps[i], *art = quad->image;
        const sconce_rect scaled = {
            own.x * map->width / art->width, own.y * map->height / art->height,
            own.width * map->width / art->width, own.height * map->height / art->height};
        if (try_part(trial, map, scaled) ||
            try_part(trial, map, (sconce_rect){0, 0, map->width, map->height}))
            return true;
    }
    for (size_t i = 0; i < stock->part_count; i++)
        if (sconce_try_fault(trial, stock->parts[i]))
            return true;
    return false;
}

static bool try_shifts(quad_trial *trial, const sconce_quad *quad) {
    for (int32_t y = -MOST_SHIFT; y <= MOST_SHIFT; y++)
        for (int32_t x = -MOST_SHIFT; x <= MOST_SHIFT; x++)
            if (try_part(trial, quad->normals, shifted(quad->source, x, y)))
                return true;
    return false;
}

/* Whether all the parts of the quad's size that are used of its map lie on a grid with it. */
static bool has_grid(const map_stock *stock, const sconce_quad *quad, int32_t spacing) {
    const sconce_rect own = quad->source;
    for (const normal_fault *part = stock->parts; part < stock->parts + stock->part_count; part++)
        if (part->map == quad->normals && part->source.width == own.width &&
            part->source.height == own.height &&
            ((part->source.x - own.x) % (own.width + spacing) ||
             (part->source.y - own.y) % (own.height + spacing)))
            return false;
    return true;
}

/* The atlas's other cells, such as frames of an animation that nothing shows just now. Of too many,
 * it takes the nearest rows. */
static bool try_cells(quad_trial *trial, const sconce_quad *quad, int32_t spacing) {
    const sconce_rect own = quad->source;
    const int32_t across = own.width + spacing, down = own.height + spacing;
    const int32_t reach = down * (MOST_CELLS / 2 / (quad->normals->width / across + 1));
    for (int32_t y = own.y - lesser_int(reach, own.y / down * down);
         y <= own.y + reach && y < quad->normals->height; y += down)
        for (int32_t x = own.x % across; x < quad->normals->width; x += across)
            if (try_part(trial, quad->normals, (sconce_rect){x, y, own.width, own.height}))
                return true;
    return false;
}

static void try_maps(void *context, quad_trial *trial, size_t index, const normal_fault *found) {
    map_stock *stock = context;
    const sconce_quad *quad = &stock->state->frame->quads[index];
    if (sconce_try_fault(trial, (normal_fault){.flags = DRAWS_FLAT}) ||
        sconce_try_fault(trial, (normal_fault){.flags = DRAWS_NOTHING}) ||
        try_as_before(stock, trial, quad, found))
        return;
    stock->latest[stock->latest_count++ % MOST_REMEMBERED] = index;
    bool done = try_other_pictures(stock, trial, quad) || !quad->normals || try_shifts(trial, quad);
    for (int32_t spacing = 0; !done && spacing <= MOST_SPACING; spacing++)
        done = has_grid(stock, quad, spacing) && try_cells(trial, quad, spacing);
}

static void propose(search *state, const normal_fault *faults) {
    const normal_fault *first = faults;
    while (!first->map && !first->flags)
        first++;
    const sconce_quad *quad = &state->frame->quads[first - faults];
    const sconce_rect read = first->source, own = quad->source;
    char words[WORDS_SIZE];
    if (first->map && is_same_rect(read, own))
        sconce_print_line(words, sizeof words,
                          "the wrong normals: the first has another sprite's normal map");
    else if (first->map)
        sconce_print_line(words, sizeof words,
                          "the wrong normals: the first takes them from the part [%d, %d, %d, %d] "
                          "of %s normal map, and should use [%d, %d, %d, %d]%s",
                          read.x, read.y, read.width, read.height,
                          first->map == quad->normals ? "its" : "another sprite's", own.x, own.y,
                          own.width, own.height, first->map == quad->normals ? "" : " of its own");
    else
        sconce_print_line(words, sizeof words, "the wrong normals: the first has %s",
                          first->flags & DRAWS_FLAT ? "flat ones" : "those of what lies under it");
    sconce_propose_faults(state, faults, words);
}

void sconce_propose_other_maps(search *state) {
    map_stock stock = {.state = state};
    for (size_t i = state->frame->quad_count; i-- > 0;)
        if (state->frame->quads[i].normals)
            stock_map_of(&stock, &state->frame->quads[i]);
    const normal_fault *faults = sconce_find_faults(state, ON_PAINT, try_maps, &stock);
    if (faults)
        propose(state, faults);
}
