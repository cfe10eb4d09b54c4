#version 120
uniform sampler2D p3d_Texture0;
uniform vec3 eye;
uniform vec3 lamplight;
uniform float frame_light;
varying vec3 world;
varying vec3 normal;
varying vec2 uv;

void main() {
    vec3 n = normalize(normal);
    float light = 0.34 + 0.5 * max(dot(n, vec3(-0.40, 0.85, 0.34)), 0.0) + 0.22 * max(dot(n, normalize(eye - world)), 0.0);
    light *= mix(0.35, 1.0, smoothstep(-0.34, -0.03, world.y));
    gl_FragColor = vec4(texture2D(p3d_Texture0, uv).rgb * frame_light * light * lamplight, 1.0);
}
