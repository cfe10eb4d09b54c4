#version 120
varying vec4 v_fill;
varying vec4 v_extent;
varying vec3 v_outline;

void main() {
    float radius = v_outline.x;
    float stroke = v_outline.y;
    vec2 q = abs(v_extent.xy) - v_extent.zw + radius;
    float d = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
    if (stroke > 0.0) d = abs(d + 0.5 * stroke) - 0.5 * stroke;
    gl_FragColor = vec4(v_fill.rgb, v_fill.a * clamp(0.5 - d / v_outline.z, 0.0, 1.0));
}
