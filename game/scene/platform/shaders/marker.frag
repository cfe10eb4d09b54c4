#version 120
uniform float shape;  // a value of Shape in picture.py
uniform vec4 ink;
varying vec2 uv;

float box(vec2 p, float half_side, float radius) {
    vec2 q = abs(p) - half_side + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float star(vec2 p) {
    const float FIFTH = 1.2566371;
    float angle = abs(mod(atan(p.x, p.y) + 0.5 * FIFTH, FIFTH) - 0.5 * FIFTH);  // from the nearest point
    return dot(length(p) * vec2(sin(angle), cos(angle)) - vec2(0.0, 0.37), vec2(0.9, 0.436));
}

float distance_to_shape(vec2 p) {
    vec2 a = abs(p);
    if (shape < 0.5) return length(p) - 0.115;                                        // dot
    if (shape < 1.5) return (a.x + a.y - 0.15) * 0.707;                               // diamond
    if (shape < 2.5) return abs(length(p) - 0.17) - 0.04;                             // small ring
    if (shape < 3.5) return max(abs(box(p, 0.45, 0.07)) - 0.028, 0.22 - min(a.x, a.y)); // brackets
    if (shape < 4.5) return length(a - min(a.x + a.y, 0.32) * 0.5) - 0.048;           // cross
    if (shape < 5.5) return star(p);
    if (shape < 6.5) return box(p, 0.085, 0.02);                                      // small square
    if (shape < 7.5) return box(p, 0.475, 0.05);                                      // whole tile
    if (shape < 8.5) return abs(length(p) - 0.445) - 0.032;                           // halo
    return abs(length(p) - 0.36) - 0.022;                                             // circle
}

void main() {
    float d = distance_to_shape(uv);
    float pixel = 0.6 * length(fwidth(uv));
    gl_FragColor = vec4(ink.rgb, ink.a * clamp(0.5 - d / pixel, 0.0, 1.0));
}
