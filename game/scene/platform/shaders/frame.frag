#version 120
uniform sampler2D p3d_Texture0;
uniform vec3 eye;
uniform vec3 lamplight;
uniform float frame_light;
uniform vec4 inlay;
varying vec3 world;
varying vec3 normal;
varying vec2 uv;

const vec3 LAMP = vec3(-0.40, 0.85, 0.34);

void main() {
    vec3 n = normalize(normal);
    vec3 view = normalize(eye - world);
    vec3 wood = texture2D(p3d_Texture0, uv).rgb * frame_light;
    float light = 0.34 + 0.5 * max(dot(n, LAMP), 0.0) + 0.22 * max(dot(n, view), 0.0);
    light *= mix(0.35, 1.0, smoothstep(-0.4, 0.1, world.y));
    float varnish = pow(max(dot(n, normalize(LAMP + view)), 0.0), 40.0);
    vec3 colour = wood * light + vec3(1.0, 0.88, 0.72) * 0.13 * varnish;
#ifdef FINE
    // A strip of inlay runs round the rails, with a stud at each corner, under a deeper varnish.
    float outward = max(abs(world.x), abs(world.z));
    float to_stud = length(abs(world.xz) - 4.36);
    float to_metal = min(abs(outward - 4.155) - 0.016, min(abs(outward - 4.565) - 0.011, to_stud - 0.095));
    float metal = clamp(0.5 - to_metal / max(fwidth(to_metal), 1e-5), 0.0, 1.0) * inlay.a;
    float gleam = 0.85 + 0.3 * sin(0.9 * world.x - 0.7 * world.z + 4.0 * view.x) + max(0.5 - 8.0 * to_stud, 0.0);
    colour *= 0.9 + 0.12 * sin(0.5 * (world.z - world.x) + 1.0);
    colour += vec3(1.0, 0.93, 0.82) * 0.4 * pow(varnish, 3.0) * (0.9 - wood.g);
    colour = mix(colour, inlay.rgb * gleam, metal);
#endif
    float mitre = abs(abs(world.x) - abs(world.z));
    colour *= 0.62 + 0.38 * smoothstep(0.0, 0.022, mitre);
    // Fading the last pixel of the outline smooths it without multisampling.
    float facing = max(dot(n, view), 0.0);
    float outline = facing * facing - 0.012;
    float cover = outline / max(fwidth(outline), 1e-5);
    gl_FragColor = vec4(colour * lamplight, max(clamp(cover, 0.0, 1.0), step(max(abs(world.x), abs(world.z)), 4.3)));
}
