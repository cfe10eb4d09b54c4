#version 120
uniform sampler2D p3d_Texture0;
uniform vec3 eye;
uniform float frame_light;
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
    float mitre = abs(abs(world.x) - abs(world.z));
    colour *= 0.62 + 0.38 * smoothstep(0.0, 0.022, mitre);
    // Fading the last pixel of the outline smooths it without multisampling.
    float facing = max(dot(n, view), 0.0);
    float outline = facing * facing - 0.012;
    float cover = outline / max(fwidth(outline), 1e-5);
    gl_FragColor = vec4(colour, max(clamp(cover, 0.0, 1.0), step(max(abs(world.x), abs(world.z)), 4.3)));
}
