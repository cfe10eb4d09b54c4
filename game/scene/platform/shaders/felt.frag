#version 120
uniform sampler2D p3d_Texture0;
uniform vec4 felt;
uniform vec4 grid;
uniform float tiles;
varying vec3 world;

void main() {
    vec2 place = world.xz;
    vec3 colour = felt.rgb * texture2D(p3d_Texture0, place * 0.36).rgb;

    // Lines are measured in pixels, so that they stay smooth and never vanish.
    vec2 cell = place * tiles / 8.0;
    vec2 pixel = fwidth(cell);
    vec2 to_line = abs(fract(cell + 0.5) - 0.5);
    vec2 line = clamp((max(vec2(0.011), 0.55 * pixel) - to_line) / pixel + 0.5, 0.0, 1.0);
    float to_dot = length(abs(cell) - (tiles / 2.0 - 2.0));
    float star = clamp((0.055 - to_dot) / pixel.y + 0.5, 0.0, 1.0);
    colour = mix(colour, grid.rgb, max(max(line.x, line.y), star) * grid.a);

    vec2 from_lamp = place - vec2(-0.8, 0.6);
    colour *= 1.1 - 0.008 * dot(from_lamp, from_lamp);
    vec2 to_frame = 4.06 - abs(place - vec2(0.03, -0.03));
    colour *= 0.5 + 0.5 * smoothstep(-0.06, 0.24, min(to_frame.x, to_frame.y));
    gl_FragColor = vec4(colour, 1.0);
}
