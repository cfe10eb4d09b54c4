#version 120
uniform float opacity;
varying vec2 uv;

void main() {
    gl_FragColor = vec4(0.0, 0.02, 0.01, opacity * (1.0 - smoothstep(0.3, 0.5, length(uv))));
}
