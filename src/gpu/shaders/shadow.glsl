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
attribute vec4 a_edge; // its two ends on screen, from the light's centre
varying vec4 v_edge;
varying float v_one_face;

void main() {
    gl_Position = vec4(a_position.xy, 0.0, 1.0);
    v_edge = a_edge;
    v_one_face = a_position.z;
}

//# penumbra fragment
uniform vec3 u_source; // the light's centre and its source's radius, on screen
uniform float u_first; // this mask has 16 of the source's 64 points, from this one
varying vec4 v_edge;
varying float v_one_face;

float cross2(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// The source is a bar through the light, square to the ray. Each channel counts how many of its
// four points the edge blocks. Edges are added, and a channel that is full stays full.
void main() {
    vec2 a = v_edge.xy, b = v_edge.zw;
    vec2 s = screen_point() - u_source.xy + vec2(1e-5, 1e-7);
    vec2 bar = u_source.z * normalize(vec2(-s.y, s.x));
    float target_side = sign(cross2(b - a, s - a));
    if (v_one_face > 0.5)
        target_side = min(target_side, 0.0);
    // Two edges may round their shared corner apart, so each reaches a little past it.
    vec2 slack = 4e-6 * (length(s) + u_source.z) * (vec2(length(a), length(b)) + u_source.z);
    vec4 count = vec4(0.0);
    for (int k = 0; k < 4; k++) {
        vec4 t = (u_first + float(k) + vec4(0.5, 4.5, 8.5, 12.5)) / 32.0 - 1.0;
        vec4 source_side = cross2(a, b - a) + t * cross2(b - a, bar);
        vec4 a_side = cross2(s, a) + t * cross2(bar, s - a);
        vec4 b_side = cross2(s, b) + t * cross2(bar, s - b);
        count += vec4(lessThan(source_side * target_side, vec4(0.0))) *
                 step(min(a_side - slack.x, b_side - slack.y), vec4(0.0)) *
                 step(vec4(0.0), max(a_side + slack.x, b_side + slack.y));
    }
    gl_FragColor = count * (64.0 / 255.0);
}
