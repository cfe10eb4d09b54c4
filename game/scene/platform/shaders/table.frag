#version 120
uniform sampler2D p3d_Texture0;
uniform vec4 backdrop;
uniform float table_light;
varying vec3 world;

void main() {
    vec3 wood = texture2D(p3d_Texture0, world.xz * vec2(0.055, 0.085)).rgb * table_light;
    // The board's shadow falls a little to the right and to the front.
    float outside = length(max(abs(world.xz - vec2(0.14, -0.16)) - 4.35, 0.0));
    wood *= 0.28 + 0.72 * smoothstep(0.1, 1.15, outside);
    float lamp = 1.0 - smoothstep(0.0, 1.0, dot(world.xz, world.xz) / 190.0);
    gl_FragColor = vec4(mix(backdrop.rgb, wood, lamp), 1.0);
}
