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
#ifdef FINE
    // Polished boards, with a warm pool of lamplight behind the game.
    float to_joint = abs(fract(world.z / 3.1) - 0.5) * 3.1;
    wood *= 0.55 + 0.45 * smoothstep(0.0, 0.035, to_joint);
    vec2 from_pool = (world.xz - vec2(-4.5, 4.0)) * vec2(0.16, 0.2);
    wood *= 1.0 + vec3(1.25, 1.0, 0.7) * exp(-dot(from_pool, from_pool));
#endif
    gl_FragColor = vec4(mix(backdrop.rgb, wood, lamp), 1.0);
}
