#include "scene/tiled/outline.h"

#include "scene/tiled/properties.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* An ellipse is a polygon with four times as many sides. */
enum { SIDES_A_QUARTER = 8 };

/* Tiled 1.9 writes `class` where other versions write `type`. */
const char *sconce_class_of(const field *owner) {
    const field named = member(owner, member(owner, "class").value ? "class" : "type");
    return json_is_string(named.value) ? json_string_value(named.value) : "";
}

static const char *const MARKS[] = {[OUTLINE_POLYGON] = "polygon",
                                    [OUTLINE_POLYLINE] = "polyline",
                                    [OUTLINE_TEXT] = "text",
                                    [OUTLINE_CAPSULE] = "capsule"};

bool sconce_read_outline_kind(const field *own, const field *base, outline_kind *kind) {
    bool is_ellipse = false, is_point = false;
    if (!sconce_read_flag(inherited(own, base, "ellipse"), &is_ellipse) ||
        !sconce_read_flag(inherited(own, base, "point"), &is_point))
        return false;
    *kind = OUTLINE_RECTANGLE;
    for (size_t i = OUTLINE_POLYGON; i < COUNT_OF(MARKS); i++) {
        const json_t *mark = inherited(own, base, MARKS[i]).value;
        if (mark && !json_is_false(mark) && !json_is_null(mark))
            *kind = (outline_kind)i;
    }
    if (is_ellipse || is_point)
        *kind = is_ellipse ? OUTLINE_ELLIPSE : OUTLINE_POINT;
    return true;
}

sconce_vec2 *sconce_allocate_points(field owner, size_t count) {
    if (sconce_spend(owner.load, RESOURCE_POINTS, count))
        return scene_allocate(owner.load, count, sizeof(sconce_vec2));
    sconce_locate_error(owner);
    return NULL;
}

static sconce_vec2 *give_points(field owner, size_t count, tile_shape *shape) {
    sconce_vec2 *points = sconce_allocate_points(owner, count);
    shape->points = points;
    shape->point_count = count;
    return points;
}

bool sconce_box_shape(field owner, area box, tile_shape *shape) {
    sconce_vec2 *points = give_points(owner, 4, shape);
    shape->kind = SCONCE_SHAPE_POLYGON;
    for (size_t i = 0; points && i < 4; i++)
        points[i] = narrowed(
            sum(box.corner, (point){i == 1 || i == 2 ? box.size.x : 0, i >= 2 ? box.size.y : 0}));
    return points != NULL;
}

/* A box whose corners are quarters of an ellipse. */
static bool round_shape(field owner, point size, bool is_capsule, tile_shape *shape) {
    const double least = lesser(size.x, size.y) / 2;
    const point half = {size.x / 2, size.y / 2}, radii = is_capsule ? (point){least, least} : half;
    const size_t each = SIDES_A_QUARTER + (size_t)is_capsule;
    sconce_vec2 *points = give_points(owner, 4 * each, shape);
    for (size_t i = 0; points && i < 4 * each; i++) {
        const size_t quarter = i / each, step = quarter * SIDES_A_QUARTER + i % each;
        const turn out = sconce_turn((double)step * 90 / SIDES_A_QUARTER);
        const point centre = {quarter == 1 || quarter == 2 ? radii.x : size.x - radii.x,
                              quarter >= 2 ? radii.y : size.y - radii.y};
        points[i] = narrowed(sum(centre, (point){radii.x * out.cosine, radii.y * out.sine}));
    }
    return points != NULL;
}

static bool parse_coordinate(const char **text, float *number) {
    char *end = NULL;
    *number = (float)strtod(*text, &end);
    const bool parsed = end != *text && admits(&COORDINATE, *number);
    *text = end;
    return parsed;
}

/* TMX has "0,0 16,0 16,8". */
static bool parse_points(field owner, field at, tile_shape *shape) {
    const char *text = json_string_value(at.value);
    size_t count = 0;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
        count++;
    sconce_vec2 *points = give_points(owner, count, shape);
    if (!points)
        return false;
    bool parsed = true;
    for (size_t i = 0; parsed && i < count; i++)
        parsed = parse_coordinate(&text, &points[i].x) && *text++ == ',' &&
                 parse_coordinate(&text, &points[i].y);
    return (parsed && !text[strspn(text, " \t\n")]) ||
           FAIL_EXPECTING(at, "points such as \"0,0 16,8\", within the coordinate limit");
}

static bool read_xy(const field *object, sconce_vec2 *found) {
    return sconce_read_number(member(object, "x"), &COORDINATE, &found->x) &&
           sconce_read_number(member(object, "y"), &COORDINATE, &found->y);
}

static bool read_points(field owner, field list, tile_shape *shape) {
    if (json_is_string(list.value))
        return parse_points(owner, list, shape);
    sconce_vec2 *points = give_points(owner, item_count(&list), shape);
    for (size_t i = 0; points && i < item_count(&list); i++) {
        const field pair = item(&list, i);
        if (!sconce_require_keys(pair, WORDS("x", "y")) || !read_xy(&pair, &points[i]))
            return false;
    }
    return points && (json_is_array(list.value) || FAIL_EXPECTING(list, "a list of points"));
}

bool sconce_read_outline(const field *own, const field *base, tile_shape *shape) {
    outline_kind kind = OUTLINE_POINT;
    sconce_vec2 size = {0, 0};
    *shape = (tile_shape){.kind = SCONCE_SHAPE_POLYGON};
    if (!sconce_read_outline_kind(own, base, &kind) ||
        !sconce_read_number(inherited(own, base, "width"), &COORDINATE, &size.x) ||
        !sconce_read_number(inherited(own, base, "height"), &COORDINATE, &size.y))
        return false;
    if (kind == OUTLINE_POLYGON || kind == OUTLINE_POLYLINE) {
        if (!read_points(*own, inherited(own, base, MARKS[kind]), shape))
            return false;
        if (kind == OUTLINE_POLYLINE || shape->point_count < 3)
            shape->kind = SCONCE_SHAPE_LINE;
        shape->point_count = shape->point_count < 2 ? 0 : shape->point_count;
        return true;
    }
    if (kind == OUTLINE_POINT || kind == OUTLINE_TEXT || (size.x == 0 && size.y == 0))
        return true;
    return kind == OUTLINE_RECTANGLE
               ? sconce_box_shape(*own, (area){{0, 0}, widened(size)}, shape)
               : round_shape(*own, widened(size), kind == OUTLINE_CAPSULE, shape);
}

bool sconce_read_shadow_style(const field *owner, const char *class_name, shadow_style *style) {
    const bool has_class = strcasecmp(class_name, "occluder") == 0;
    if (!owner->load->map_opts_in)
        return true;
    bool may_cast = true, must_cast = has_class;
    if (!sconce_index_properties(owner) || !sconce_warn_of_near_miss(owner, "occluder") ||
        !sconce_read_flag_property(owner, "occluder", &may_cast) ||
        !sconce_read_flag_property(owner, "occluder", &must_cast))
        return false;
    if (must_cast || !may_cast)
        style->casts = must_cast ? CASTS_ALL : CASTS_NOTHING;
    if (!sconce_has_property(owner, "faces"))
        return true;
    const field properties = member(owner, "properties");
    style->has_faces = true;
    return sconce_read_faces(member(&properties, "faces"), &style->faces);
}

static bool read_tile_shape(field object, shadow_style style, tile_shape *shape) {
    sconce_vec2 position = {0, 0};
    float rotation = 0;
    bool visible = true;
    if (!sconce_expect_object(object) || !sconce_read_flag(member(&object, "visible"), &visible) ||
        !sconce_read_shadow_style(&object, "", &style))
        return false;
    if (!visible || style.casts == CASTS_NOTHING)
        return true;
    if (!read_xy(&object, &position) ||
        !sconce_read_number(member(&object, "rotation"), &FINITE, &rotation) ||
        !sconce_read_outline(&object, NULL, shape))
        return false;
    const turn by = sconce_turn(rotation);
    for (size_t i = 0; i < shape->point_count; i++)
        shape->points[i] = narrowed(sum(widened(position), turned(by, widened(shape->points[i]))));
    shape->faces = style.faces;
    shape->has_faces = style.has_faces;
    return true;
}

static void bound_shapes(tile_details *details) {
    reach box = NOWHERE;
    for (size_t n = 0; n < details->shape_count; n++)
        for (size_t i = 0; i < details->shapes[n].point_count; i++)
            box = reach_of_both(box,
                                reach_around(widened(details->shapes[n].points[i]), (point){0, 0}));
    details->shape_bounds[0] = narrowed((point){box.x.low, box.y.low});
    details->shape_bounds[1] = narrowed((point){box.x.high, box.y.high});
}

bool sconce_read_tile_shapes(tile_details *details, sconce_size size) {
    const field *owner = details->description;
    const field group = member(owner, "objectgroup"), list = member(&group, "objects");
    shadow_style style = {.casts = CASTS_SHAPES};
    if (!sconce_read_shadow_style(owner, sconce_class_of(owner), &style))
        return false;
    details->is_clear = style.casts == CASTS_NOTHING;
    if (!owner->load->map_opts_in || details->is_clear)
        return true;
    tile_shape *shapes = scene_allocate(owner->load, item_count(&list) + 1, sizeof *shapes);
    if (!shapes || !sconce_expect_object(group) || !sconce_expect_list(list))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < item_count(&list); i++) {
        if (!read_tile_shape(item(&list, i), style, &shapes[count]))
            return false;
        count += shapes[count].point_count > 0;
    }
    if (!count && style.casts == CASTS_ALL) {
        *shapes = (tile_shape){.faces = style.faces, .has_faces = style.has_faces};
        if (!sconce_box_shape(*owner, (area){{0, 0}, {size.width, size.height}}, &shapes[count++]))
            return false;
    }
    details->shapes = shapes;
    details->shape_count = count;
    bound_shapes(details);
    return true;
}
