#version 120
uniform vec4 black_side;
uniform vec4 white_side;
uniform vec4 ring;
uniform vec4 felt;
uniform vec3 lamplight;
uniform float gloss;
uniform float opacity;
varying vec3 normal;
varying vec3 local;
varying vec3 sight;

// The disc of tools/art/models.py is a cylinder of this radius and half height, padded by the bevel.
const float CORE_RADIUS = 0.365;
const float CORE_HEIGHT = 0.04;
const float BEVEL = 0.05;

// How far inside the disc's outline this line of sight passes. Fading there smooths it without multisampling.
float inside_outline() {
    float slope = max(abs(sight.y), 0.01) * (sight.y < 0.0 ? -1.0 : 1.0);
    vec2 drift = sight.xz / slope;
    vec2 middle = local.xz - drift * local.y;
    float height = clamp(-dot(middle, drift) / max(dot(drift, drift), 1e-6), -CORE_HEIGHT, CORE_HEIGHT);
    vec2 nearest = middle + drift * height;
    float reach = max(length(nearest), 1e-4);
    float lean = dot(nearest, drift) / reach;
    return BEVEL - 0.003 - (reach - CORE_RADIUS) * inversesqrt(1.0 + lean * lean);
}

void main() {
    vec3 n = normalize(normal);
    float black = clamp(local.y / max(fwidth(local.y), 1e-5) * 0.8 + 0.5, 0.0, 1.0);
    float light = 0.47 + 0.5 * max(dot(n, vec3(-0.38, 0.9, -0.2)), 0.0) + 0.1 * max(-n.z, 0.0) + 0.06 * n.y;
    float from_middle = length(local.xz);
    float on_ring = clamp((0.013 - abs(from_middle - 0.3)) / max(fwidth(from_middle), 1e-5) + 0.5, 0.0, 1.0);
    vec3 colour = mix(mix(white_side.rgb, black_side.rgb, black), ring.rgb, on_ring * ring.a) * light;

    vec2 off_sheen = n.xz - vec2(-0.1, 0.085);
    float sheen = max(1.0 - dot(off_sheen, off_sheen) * 17.0, 0.0) * step(0.0, n.y);
    float glint = max(dot(n, vec3(-0.47, 0.74, -0.48)) * 4.0 - 3.0, 0.0);
    float shine = 0.17 * sheen * sheen + 0.24 * glint * glint;
#ifdef FINE
    // Lacquer: the lamp is mirrored in the dome, a sharp light runs along the bevel, and the felt tints the side.
    vec2 pane = abs(mat2(0.94, -0.34, 0.34, 0.94) * (n.xz - vec2(-0.065, 0.06)));
    float mirrored_lamp = (1.0 - smoothstep(0.3, 1.0, length(pane / vec2(0.095, 0.05)))) * step(0.0, n.y);
    float edge_light = pow(max(dot(n, vec3(-0.42, 0.72, -0.55)), 0.0), 60.0);
    float back_light = pow(max(dot(n, vec3(0.55, 0.7, 0.45)), 0.0), 40.0);
    shine = 0.6 * shine + 0.34 * mirrored_lamp + 0.55 * edge_light + 0.22 * back_light;
    float side = 1.0 - smoothstep(0.15, 0.85, abs(n.y));
    colour = mix(colour, colour * (0.5 + 0.75 * felt.rgb) + 0.1 * felt.rgb, 0.6 * side);
    colour *= 1.0 + 0.05 * (1.0 - black) * dot(n.xz, vec2(-4.0, 3.0)) * (1.0 - side);
#endif
    colour += vec3(0.92, 0.96, 1.0) * mix(0.3, 1.0, black) * gloss * shine;

    float inside = inside_outline();
    colour += black * 0.09 * max(1.0 - inside * 36.0, 0.0);
    gl_FragColor = vec4(colour * lamplight, opacity * clamp(inside / max(fwidth(inside), 1e-5), 0.0, 1.0));
}
