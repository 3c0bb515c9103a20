The shaders of shadow volumes, in parts as in parts.glsl.

//# volume vertex
// A shadow volume, in clip space and already cut to its light's bounds.
attribute vec4 a_position;

void main() {
    gl_Position = vec4(a_position.xy, 0.0, 1.0);
}

//# volume fragment
// Only the stencil is written.
void main() {
    gl_FragColor = vec4(0.0);
}

//# penumbra vertex
// All that one edge may hide. a_position.z is 1 if the edge has only one face, else 0.
attribute vec4 a_position;
attribute vec4 a_edge; // its two ends from the light; for a sun, x runs along its rays
varying vec4 v_edge;
varying float v_one_face;

void main() {
    gl_Position = vec4(a_position.xy, 0.0, 1.0);
    v_edge = a_edge;
    v_one_face = a_position.z;
}

//# penumbra inputs
uniform vec4 u_source; // on screen, the light's place and its source's radius; then its blur
uniform float u_first; // this mask has 16 of the 64 rays, from this one
varying vec4 v_edge;
varying float v_one_face;

float cross2(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// An edge blocks a ray by the signs of four sides: x is the source's side of the edge, y is the
// target's, and z and w are the two ends' sides of the ray. For the ray at t, from -1 to 1, they
// are middle + t * slope. Two edges may round their shared corner apart, so each reaches `slack`
// past it.
struct Sides {
    vec4 middle, slope;
    vec2 slack;
};

//# lamp sides
// The rays start on a bar through the light, and end on one through the target.
Sides find_sides(vec2 a, vec2 b, vec2 s) {
    vec2 across = vec2(-s.y, s.x), bar = u_source.z * normalize(across);
    vec2 sweep = u_source.w * across;
    return Sides(vec4(cross2(a, b - a), cross2(b - a, s - a), cross2(s, a), cross2(s, b)),
                 vec4(cross2(b - a, bar), cross2(b - a, sweep),
                      cross2(bar, s - a) + cross2(sweep, a), cross2(bar, s - b) + cross2(sweep, b)),
                 4e-6 * (length(s) + u_source.z) * (vec2(length(a), length(b)) + u_source.z));
}

//# sun sides
uniform vec3 u_sun; // on screen: the way that its light travels, and the length of its shadows

Sides find_sides(vec2 a, vec2 b, vec2 on_screen) {
    vec2 s = vec2(dot(u_sun.xy, on_screen), cross2(u_sun.xy, on_screen)), along = b - a;
    vec2 target = vec2(cross2(along, s - a), u_source.z * along.x);
    vec2 source = vec2(along.y, u_source.w * along.x);
    if (u_sun.z > 0.0)
        source = target + u_sun.z * source;
    vec2 depths = s.x - vec2(a.x, b.x), widths = u_source.z + u_source.w * depths;
    return Sides(vec4(source.x, target.x, vec2(a.y, b.y) - s.y), vec4(source.y, target.y, -widths),
                 1e-6 * (abs(s.y) + u_source.z + u_source.w * (abs(s.x) + abs(depths))));
}

//# penumbra fragment
// Each channel counts how many of its four rays the edge blocks. Edges are added, and a channel
// that is full stays full.
void main() {
    Sides sides = find_sides(v_edge.xy, v_edge.zw, screen_point() - u_source.xy + vec2(1e-5, 1e-7));
    vec4 count = vec4(0.0);
    for (int k = 0; k < 4; k++) {
        vec4 t = (u_first + float(k) + vec4(0.5, 4.5, 8.5, 12.5)) / 32.0 - 1.0;
        vec4 source_side = sides.middle.x + t * sides.slope.x;
        vec4 target_side = sign(sides.middle.y + t * sides.slope.y);
        if (v_one_face > 0.5)
            target_side = min(target_side, 0.0);
        vec4 a_side = sides.middle.z + t * sides.slope.z;
        vec4 b_side = sides.middle.w + t * sides.slope.w;
        count += vec4(lessThan(source_side * target_side, vec4(0.0))) *
                 step(min(a_side - sides.slack.x, b_side - sides.slack.y), vec4(0.0)) *
                 step(vec4(0.0), max(a_side + sides.slack.x, b_side + sides.slack.y));
    }
    gl_FragColor = count * (64.0 / 255.0);
}
