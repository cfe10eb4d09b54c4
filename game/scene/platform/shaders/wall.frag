#version 120
uniform sampler2D p3d_Texture0;
uniform float room_light;
varying vec2 uv;

void main() {
    float across = abs(mod(uv.x + 1.0, 2.0) - 1.0);  // beyond its ends the picture is mirrored
    vec3 colour = texture2D(p3d_Texture0, clamp(vec2(across, uv.y), 0.003, 0.997)).rgb;
    gl_FragColor = vec4(colour * room_light, 1.0);
}
