#version 120
uniform sampler2D p3d_Texture0;
uniform float radius;  // of the circle that its lower half is cut to
varying vec2 uv;

void main() {
    float inside = clamp((radius - length(uv)) / fwidth(uv.x) + 0.5, 0.0, 1.0);
    gl_FragColor = texture2D(p3d_Texture0, uv + 0.5, -0.5) * max(inside, step(0.0, uv.y));
}
