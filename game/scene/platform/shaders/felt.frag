#version 120
uniform sampler2D p3d_Texture0;
uniform vec4 felt;
uniform vec4 grid;
uniform float tiles;
uniform float repeats;
uniform float polish;
uniform vec3 eye;
uniform vec3 lamplight;
varying vec3 world;

void main() {
    vec2 place = world.xz;
    vec3 grain = texture2D(p3d_Texture0, place * repeats + 0.5).rgb;
    vec3 colour = felt.rgb * grain;

    // Lines are measured in pixels, so that they stay smooth and never vanish.
    vec2 cell = place * tiles / 8.0;
    vec2 pixel = fwidth(cell);
    vec2 to_line = abs(fract(cell + 0.5) - 0.5);
    vec2 line = clamp((max(vec2(0.011), 0.55 * pixel) - to_line) / pixel + 0.5, 0.0, 1.0);
    float to_dot = length(abs(cell) - (tiles / 2.0 - 2.0));
    float star = clamp((0.055 - to_dot) / pixel.y + 0.5, 0.0, 1.0);
#ifdef FINE
    // Each square is a cushion with a groove round it, and the nap of cloth catches the light.
    vec2 in_square = fract(cell) - 0.5;
    vec2 slope = sign(in_square) * smoothstep(0.42, 0.5, abs(in_square));
    colour *= 1.06 + 0.2 * dot(slope, vec2(-0.6, 0.8)) - 0.3 * dot(in_square, in_square);
    float nap = grain.g - texture2D(p3d_Texture0, place * repeats + vec2(0.504, 0.496)).g;
    colour *= 1.0 + 1.1 * nap * (1.0 - polish);
#endif
    colour = mix(colour, grid.rgb, max(max(line.x, line.y), star) * grid.a);

    vec2 from_lamp = place - vec2(-0.8, 0.6);
    colour *= 1.1 - 0.008 * dot(from_lamp, from_lamp);
#ifdef FINE
    vec3 mirrored = reflect(normalize(world - eye), vec3(0.0, 1.0, 0.0));
    float pool = pow(max(dot(mirrored, normalize(vec3(-0.12 - eye.x / 21.0, 0.76, 0.06 - eye.z / 21.0))), 0.0), 60.0);
    colour = colour * (0.84 + 0.34 * pool * vec3(1.08, 1.0, 0.85)) + 0.1 * polish * pool * pool;
#endif
    vec2 to_frame = 4.06 - abs(place - vec2(0.03, -0.03));
    colour *= 0.5 + 0.5 * smoothstep(-0.06, 0.24, min(to_frame.x, to_frame.y));
    gl_FragColor = vec4(colour * lamplight, 1.0);
}
