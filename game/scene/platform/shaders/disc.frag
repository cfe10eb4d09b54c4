#version 120
uniform vec4 black_side;
uniform vec4 white_side;
uniform float opacity;
varying vec3 normal;
varying vec3 local;
varying vec3 sight;

// The disc of tools/make_assets.py is a cylinder of this radius and half height, padded by the bevel.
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
    vec3 colour = mix(white_side.rgb, black_side.rgb, black) * light;

    vec2 off_sheen = n.xz - vec2(-0.1, 0.085);
    float sheen = max(1.0 - dot(off_sheen, off_sheen) * 17.0, 0.0) * step(0.0, n.y);
    float glint = max(dot(n, vec3(-0.47, 0.74, -0.48)) * 4.0 - 3.0, 0.0);
    colour += vec3(0.92, 0.96, 1.0) * mix(0.3, 1.0, black) * (0.17 * sheen * sheen + 0.24 * glint * glint);

    float inside = inside_outline();
    colour += black * 0.09 * max(1.0 - inside * 36.0, 0.0);
    gl_FragColor = vec4(colour, opacity * clamp(inside / max(fwidth(inside), 1e-5), 0.0, 1.0));
}
